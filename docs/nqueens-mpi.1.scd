nqueens-mpi(1)

# NAME

nqueens-mpi - count and list N-Queens solutions, on one machine or a cluster

# SYNOPSIS

*nqueens-mpi* _N_|_A_.._B_ [_options_]++
*nqueens-mpi -o* _DIR_ [_options_]++
*nqueens-mpi list* _N_|_DIR_ [_options_]++
*nqueens-mpi check* [_N_] _FILE_ [_options_]++
*nqueens-mpi estimate* _N_|_A_.._B_ [*--cores* _P_] [_options_]++
*nqueens-mpi status* _DIR_ [*--ranks*]++
*nqueens-mpi merge* _DIR_ [_OTHER_...]++
*nqueens-mpi verify* _DIR_ [*--sample* _M_] [*-o* _AUDIT_] [_options_]++
*nqueens-mpi report* _DIR_ [_AUDIT_...]++
*nqueens-mpi describe* _N_|_A_.._B_ [_options_]++
*nqueens-mpi help* [_COMMAND_]

# DESCRIPTION

Counts the ways to place _N_ queens, 0 to 32, on an _N_ by _N_ board so that none attacks another. Started by itself
it uses all cores. Under *mpirun*, or an *srun* whose *--mpi* suits the MPI, rank 0 hands out the work and computes too.
Tasks that are given different work, such as a *--part* each, do it alone.

A count prints the number alone on standard output, and a range prints lines of _N_ and its count. Progress and a
summary go to standard error. The summary gives the utilisation, which is the CPU time spent counting over the threads
times the wall time, and names any host that is slow or oversubscribed.

*list* prints the solutions for _N_, or those stored in _DIR_, in lexicographic order. A directory whose name is a
number is written ./8.

*check* reads one board or a list, as *list* or any solver prints it: grids, lists of columns, pairs or chess squares,
FEN or DIMACS models, for _N_ up to a million. It passes over other lines, and says how many. It names the first fault
with its line, and says whether the list is complete. With *--board*, *--prefix* or *--dark-rows*, each board must fit.

*estimate* times samples on all cores for ten seconds, and predicts CPU time, wall time and memory on this hardware.

*status* shows the progress of a run and of its parts, the jobs at work, and any slow host. It is safe beside live jobs.

*merge* copies into _DIR_, which may be new, what it lacks of other directories of the same run or audit. It counts
nothing. If the run is then complete it writes result.json and prints the total; if not, the exit status is 75.

*verify* checks a run's records, totals and solutions, and can recount some of it. _DIR_ may be one part's folder.

*report* prints one page of Markdown on a run and its audits: the total, the checks, the cost, the jobs and the
subtotals by section.

*describe* takes the arguments of a count, or *verify* and those of an audit, and prints its directory and how far it
is as JSON, for scripts.

An option that chooses what is counted, listed or checked may not be given twice with different values. Of any other,
such as *-o*, *--threads* or *--time-limit*, the last one wins.

# KEEPING A RUN

*-o*, *--out* _DIR_
	Keep the run in _DIR_. The same command again resumes it, on any ranks and any kernel, or shares the work with
	the jobs that are running there. Without _N_, the problem is taken from _DIR_. For *verify*: keep the recount there, as an audit.

*--time-limit* _T_
	Stop cleanly by then, with exit status 75: 90, 90s, 15m, 12h, 2d, HH:MM:SS or D-HH:MM:SS. For *estimate*, how
	long to sample.

*--part* _I_/_K_
	Count only the _I_-th of _K_ parts, from 1, and print its subtotal; or several, as in 1-3,7/16, and print their sum.
	Any parts go with any run that has no *--solutions*. For *verify*: check only that much, or divide the recount.

*--section* _S_
	Count only the _S_-th section, from 1, and print its subtotal, which is the same in every run of the problem; or
	several, as in 2-4,9. With *--part*, only what that part has of them. For *verify*: check only that much.

*--solutions*[=text|bytes|zstd]
	Also write the solutions, one shard for each rank. Needs *-o* and a file system that all ranks share. Such a
	run has one job at a time, or one on each part.

# WHICH SOLUTIONS

*--unique*
	Only the least solution of each symmetry class. Not with *--part*, *--section*, or the next four options. For
	*check*: each board stands for its class.

*--prefix* _C_,_C_,...
	Only solutions whose first rows have their queens in these columns, from 0.

*--board* _FILE_
	Only solutions that fit the board. In a grid, Q is placed, a dot or an empty field is free, and x is forbidden. It
	may also be in 0 and 1, JSON, columns, chess squares, FEN or CSPLib's form. The file - is standard input. _N_ may be
	left out if the board gives it.

*--grid* _ROWS_
	The same without a file: rows of Q, dots and x, with a slash between them, as in .Q../..../x.../.... A command
	that is printed for you has it in place of a *--board* that came through a pipe.

*--dark-rows* _R_,_R_,...
	Only solutions whose queens on dark cells, with row + column even, stand in exactly these rows, from 0.

# NOTATION

*--cells* _CHARACTERS_
	A grid's characters for placed, free and perhaps forbidden, such as 'Q.#'. They take precedence over comment marks.

*--one-based*
	Columns count from 1: in lists, in *--prefix*, and in the files of *--board* and *check*.

# OUTPUT

*--format* columns|board|json|svg
	For *list*: a line of columns; drawn rows with a blank line between boards; one JSON array of arrays of rows;
	or one picture of up to 1000 boards.

*--limit* _M_
	For *list*: at most _M_ solutions.

*--json*
	One JSON object for each _N_, on one line. For *list*, the same as *--format* json.

*--fields* _NAME_,...
	For a count or *describe*: only those values of *--json*, with tabs between them.

*--ranks*
	For *status*: the table of what each rank did, which is otherwise left out above 16 ranks.

*-q*, *--quiet*
	No progress and no summary. Warnings and errors remain.

*-h*, *--help*, *--version*
	Print the help of a command or of all, or the version and commit, and exit. *help values* lists what each option
	takes, for the completion of a shell.

# PLANNING

*--cores* _P_
	For *estimate*: the cores to predict the wall time for. By default, this machine's.

*--nodes* _K_, *--cores-per-node* _C_, *--memory-per-node* _M_
	For *estimate*: add the ranks and threads that fit on such nodes, and an *sbatch* line. _M_ is written as for
	Slurm: 256G, 192000M. By default one node, like this machine.

# CHECKING

*--sample* _M_|all
	For *verify*: recount _M_ random records by other code than made them, covering every host, kernel and layer first.
	Runs on all ranks under *mpirun*.

*--independent*
	For *verify*: recount by plain recursion, which shares no code with the split's joins, shapes or weights.

*--so-far*
	For *verify*: check, sample and audit what is counted so far. That the run is unfinished is then no problem.

*--dry-run*
	For *verify*: only say roughly what the recount would cost.

*--against* _DIR_
	For *verify*: compare with another run of the same problem, and name the sections that differ.

*--seed* _S_
	For *verify*: choose the same records as an earlier run, which printed its seed.

# TUNING

*--method* auto|prefix|split
	prefix searches row by row, and split by square colour. auto takes split for an empty board from _N_ = 16 up, and
	for any other where it is faster; but not with *-k*, *--no-symmetry* or *--solutions*.

*-k*, *--depth* _K_
	Rows in a prefix; more than _N_ means _N_. A depth whose units would take minutes to number is refused.

*--no-symmetry*
	A unit's count is a number of solutions, without weights. The units are exactly the placements of the first _K_
	rows, in lexicographic order; with *--method* split, the sets of dark rows, in ascending order.

*--schedule* dynamic|static
	dynamic hands work out as threads finish theirs. static gives each thread one equal range of units at the start.

*--chunk* _U_
	Hand out _U_ units at a time, in order. By default the size of a chunk adapts to the time that units take.

*--kernel* auto|portable|avx2|avx512|neon
	By default each rank takes the best that its CPU has.

*--threads* _T_
	Compute threads for each rank. By default *SLURM_CPUS_PER_TASK* if set, else 1 under a launcher and all allowed
	cores without one; never more than a control group's CPU quota. *list* always uses one.

*--silence-limit* _T_
	End the job, naming the host, when a worker has been silent that long: 60s by default. Workers wait twice as long
	for rank 0, and a disk gets twenty times as long.

# SIGNALS

SIGUSR1, SIGTERM and SIGINT stop a count or a recount cleanly, with exit status 75. A second SIGINT, some seconds later, kills it.
Only SIGUSR1 passes cleanly through every launcher.

# ENVIRONMENT

*NQ_RESUME_COMMAND*
	What a count that stops prints as the command that continues it. The batch scripts set it.

*NQ_STOP_MARK*
	A file that rank 0 creates if the time limit or SIGUSR1 stops it. Exit status 75 alone does not say so: *srun*
	sends SIGTERM to the ranks when one of them dies.

*NQ_JOBS*
	The folder of the batch scripts, for the line that *estimate* prints.

# EXIT STATUS

*0*
	Done, also when there are no solutions.

*1*
	Failed at run time: a read or a write, memory, a silent host or disk.

*2*
	Wrong usage or input, or a directory that holds something else, or solutions that another job is writing.

*3*
	A result failed a check, a board given to *check* is no solution, does not fit or repeats, a run is too damaged to
	resume, its records contradict each other, or one given to *verify* or *list* is unfinished or damaged.

*75*
	Stopped early, and with *-o* it can be resumed; or *merge* finds the run unfinished. No number is printed.

# EXAMPLES

```
mpirun -np 64 nqueens-mpi 22
nqueens-mpi 23 -o runs/n-23 --time-limit 15m
nqueens-mpi list 8 --unique --format board
echo 1 3 0 2 | nqueens-mpi check -
```

# SEE ALSO

*mpirun*(1), *sbatch*(1), and the pages in share/doc/nqueens-mpi/docs.

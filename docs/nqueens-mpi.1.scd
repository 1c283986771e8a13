nqueens-mpi(1)

# NAME

nqueens-mpi - count and list N-Queens solutions, on one machine or a cluster

# SYNOPSIS

*nqueens-mpi* [_COMMAND_] _ARGUMENTS_ [_OPTIONS_]

```
mpirun -np 64 nqueens-mpi 22
nqueens-mpi 23 -o runs/n-23 --time-limit 15m
nqueens-mpi list 8 --unique --format board
```

# DESCRIPTION

Counts the ways to place _N_ queens, 0 to 32, on an _N_ by _N_ board so that none attacks another. Alone it uses all
cores. Under *mpirun*, or an *srun* whose *--mpi* suits the MPI, rank 0 hands out the work and computes too. Processes
that are given different work, such as a *--part* each, do it alone.

# COMMANDS

*count* _N_|_A_.._B_
	The default command. Print the number, or for a range each _N_ and its number. Progress and a summary go to standard error. The summary
	names any slow or oversubscribed host. After half a second of counting it gives the *utilisation*: CPU time over
	threads times wall time.

*list* _N_|_DIR_
	Print the solutions, in lexicographic order. Write ./8 for a directory called 8.

*check* [_N_] _FILE_
	Read any solver's boards: grids, columns, pairs, chess squares, FEN or DIMACS models, for _N_ up to a million. Name
	the first fault and its line, and say whether the list is complete and how many other lines were skipped.

*estimate* _N_|_A_.._B_|_DIR_
	Time samples for ten seconds, and predict CPU time, wall time and memory: of a count, or of what is left of a run.
	With *--part* or *--section*, only of those units.

*status* _DIR_
	Show progress, jobs at work and slow hosts. It is safe beside live jobs.

*merge* _DIR_ [_OTHER_...]
	Copy into _DIR_, which may be new, what it lacks of the same run or audit. If that completes it, write result.json
	and print the total.

*verify* _DIR_
	Check the records, totals and solutions of a run, or of one part's folder. The *symmetry congruence* checks a total
	modulo 8.

*report* _DIR_ [_AUDIT_...]
	Print the total, checks, cost, jobs and subtotals as Markdown.

*describe* _N_|_A_.._B_|*verify* _DIR_
	Print the directory and progress of that count or audit as JSON.

*help* [_COMMAND_|*values*]
	Print the help, or values for shell completion.

# TERMS

A *run* counts one *problem*, a board with its options, over any number of jobs. A *job* is one launch of the program,
and a *rank* one of its processes.

A *method* cuts the problem into numbered *units*, whose counts add up to the total; a *numbering* is a version of
these. A *record* is some consecutive units and their count. A *part* is every _K_-th *block* of consecutive units, and
a *section* a fixed range of units; the count of either is a *subtotal*. A *layer* is consecutive units with one kind
of work.

A *shard* is one rank's file of solutions. A *kernel* is the inner loops, built for one instruction set.

A *recount* counts a *draw* of records again, by other code. An *audit* is a recount that is kept in a directory.

# KEEPING A RUN

*-o*, *--out* _DIR_
	Keep the run in _DIR_, or for *verify* the audit. The same command resumes it, on any ranks and kernel, or shares
	the work with jobs running there. Without _N_, the problem comes from _DIR_.

*--time-limit* _T_
	Stop cleanly by then: 90, 90s, 15m, 12h, 2d or [D-]HH:MM:SS. For *estimate*, how long to sample, for all N together.

*--part* _I_/_K_
	Count or verify only the _I_-th of _K_ parts, from 1, or several: 1-3,7/16. Any parts go with any run without
	*--solutions*. They can also divide a recount.

*--section* _S_
	Count or verify only that section, from 1, or several: 2-4,9. Its subtotal is the same in every run of the problem.
	With *--part*, only that part's share.

*--solutions*[=text|bytes|zstd]
	Also write shards. Needs *-o* and a file system that all ranks share. Such a run has one job at a time, or one on
	each part.

# WHICH SOLUTIONS

With *check*, each board must fit these.

*--unique*
	Only the least of each *symmetry class*: solutions that turn or mirror into each other. Not with *--part*,
	*--section* or the next four options. For *check*, each board stands for its class.

*--prefix* _C_,_C_,...
	Only those whose first rows have their queens in these columns, from 0.

*--board* _FILE_
	Only those that fit the board, which may give _N_. In a grid, Q is placed, a dot or an empty field free, and x
	forbidden. It also takes 0 and 1, JSON, columns, chess squares, FEN and CSPLib. The file - is standard input.

*--grid* _ROWS_
	The same without a file, as in .Q../..../x.../.... Printed commands use it for a piped *--board*.

*--dark-rows* _R_,_R_,...
	Only those whose queens on dark cells (row + column even) stand in exactly these rows, from 0.

*--cells* _CHARACTERS_
	A grid's characters for placed, free and perhaps forbidden, such as 'Q.#'. They override comment marks.

*--one-based*
	Columns count from 1, in lists, in *--prefix*, and in the files of *--board* and *check*.

# OUTPUT

*--format* columns|board|json|svg
	For *list*: a line of columns each; drawn boards with blank lines between; one JSON array of arrays of rows; or one
	picture of up to 1000 boards.

*--limit* _M_
	List at most _M_ solutions.

*--json*
	One line of JSON for each _N_. For *list*, *--format* json.

*--fields* _NAME_,...
	For a count, *merge* or *describe*: only those JSON values, separated by tabs.

*--events*
	For scripts, as a launcher's exit status does not tell how a count or recount went. Print "event: saved" once
	the job has added a record, "event: stopped" if the time limit or SIGUSR1 stops it, and "event: finished" after
	its result. Each is a line on standard output. The command that resumes is left to the script, and the job is
	taken to have its Slurm allocation to itself.

*--ranks*
	For *status*: what each rank did, even above 16 ranks.

*-q*, *--quiet*
	No progress or summary. Warnings and errors remain.

*-h*, *--help*, *--version*
	Print the help, or the version and commit.

# OPTIONS OF ESTIMATE

*--cores* _P_
	Predict the wall time on _P_ cores, not this machine's.

*--nodes* _K_, *--cores-per-node* _C_, *--memory-per-node* _M_
	Add the ranks and threads that fit, and an *sbatch* line. Write _M_ as for Slurm: 256G. By default one node, like
	this machine.

# OPTIONS OF VERIFY

*--sample* _M_|all
	Recount _M_ random records, on all ranks, covering every host, kernel and layer first.

*--independent*
	Recount by plain recursion, which shares no code with method split.

*--so-far*
	Check, sample and audit an unfinished run, as far as it is counted.

*--dry-run*
	Only say roughly what the recount would cost.

*--against* _DIR_
	Name the sections that differ from another run of the problem.

*--seed* _S_
	Repeat the draw that printed this seed.

# TUNING

*--method* auto|prefix|split
	prefix searches row by row, and split each *colour* of squares apart. auto takes split for an empty board from
	_N_=16, and for others where it is faster; but not with *-k*, *--no-symmetry* or *--solutions*.

*-k*, *--depth* _K_
	Rows that each unit of method prefix fixes, capped at _N_. A depth that would take minutes to number is refused.

*--no-symmetry*
	Count every solution, and none by its mirror image. The units are then the placements of the first _K_ rows, in lexicographic
	order; with split, the sets of dark rows, ascending.

*--schedule* dynamic|static
	Hand out work as threads finish, or one equal range each at the start.

*--chunk* _U_
	Hand out _U_ units at a time, in order. By default this adapts to their speed.

*--kernel* auto|portable|avx2|avx512|neon
	By default each rank takes its CPU's best.

*--threads* _T_
	For each rank, or for *list* _N_. By default *SLURM_CPUS_PER_TASK*, else 1 under a launcher and all allowed cores
	without one, within any CPU quota.

*--silence-limit* _T_
	End the job, naming the host, when a rank is silent that long (60s). Rank 0 gets twice as long, and a disk twenty
	times.

An option that chooses what is counted, listed or checked cannot be repeated with another value. Of any other, the last
wins.

# SIGNALS

SIGUSR1, SIGTERM and SIGINT stop a count or recount cleanly; only SIGUSR1 passes cleanly through every launcher. A
second SIGINT, some seconds later, kills it.

# ENVIRONMENT

*NQ_RESUME_COMMAND*
	The command that a stopped count prints for continuing, for a wrapper of your own.

*NQ_STOP_MARK*
	A file that rank 0 creates if the time limit or SIGUSR1 stops the job. Unlike *--events* it leaves standard output
	alone, but the launcher must pass it on.

*NQ_JOBS*
	Where *estimate* finds the batch scripts.

# EXIT STATUS

*0*
	Done, even with no solutions.

*1*
	A read, a write or memory failed, or a host or disk was silent.

*2*
	Wrong usage or input, a directory that holds something else, or shards that another job is writing.

*3*
	A result or board failed a check; a run contradicts itself or is too damaged to resume; or *verify* or *list* found
	it unfinished or damaged.

*75*
	Stopped early, and resumable with *-o*; or *merge* found the run unfinished. No number is printed.

# SEE ALSO

*mpirun*(1), *sbatch*(1), and share/doc/nqueens-mpi/docs.

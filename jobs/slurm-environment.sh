# shellcheck shell=bash
# shellcheck disable=SC2154 # the other parts of slurm.sh set these variables
# A part of slurm.sh: makes the environment fit for a launch, wherever and however the job was submitted.

# A job that is submitted from inside another inherits that one's variables, and srun takes them for options. So only
# those stay that Slurm sets anew for every job, and settings of the site and its MPI. slurm-allocation.sh adds the
# rest, from the record.
drop_inherited_variables() {
    local name
    for name in "${!SLURM_@}" "${!SRUN_@}" "${!PMI_@}" "${!PMIX_@}" "${!PALS_@}"; do
        case $name in
            SLURM_JOB_* | SLURM_JOBID | SLURM_SUBMIT_* | SLURM_TASKS_PER_NODE | SLURM_NODE_ALIASES) ;;
            SLURM_ARRAY_*) [[ -n $(field ArrayJobId) ]] || unset "$name" ;;
            SLURM_CONF* | SLURM_*CLUSTER* | SLURM_JWT | SLURM_NETWORK | SLURM_SPANK_* | SLURM_UMASK) ;;
            SLURM_OVERLAP | SLURM_MPI_TYPE | SLURM_PMI* | PMIX_MCA_* | PMIX_*_PREFIX | PMI_FANOUT* | PMI_TIME) ;;
            *) unset "$name" ;;
        esac
    done
}

# After sbatch --export=NONE or --export=NAME, the MPI's module is not loaded. The build has noted its paths.
restore_paths_of_mpi() {
    local folder file commands libraries
    folder=$(dirname "$(readlink -f "$(command -v "$program")")")
    for file in "$folder"{,/../share/nqueens-mpi}/mpi-paths.txt; do
        [[ -r $file ]] || continue
        { read -r commands && read -r libraries; } <"$file"
        [[ -z $commands || :$PATH: == *":$commands:"* ]] || PATH=$commands:$PATH
        [[ -z $libraries ]] || export LD_LIBRARY_PATH=$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
    done
}

[[ ${SLURM_EXPORT_ENV:-ALL} == ALL* ]] || restore_paths_of_mpi
drop_inherited_variables
export SLURM_EXPORT_ENV=ALL # for every srun from here on, also one that mpirun calls

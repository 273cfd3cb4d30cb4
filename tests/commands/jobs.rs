//! A search that is cut into jobs, run by the manual's scripts, and merged.

use crate::common::Desk;

/// Stands in for `snaky`. The first time that job 2 runs, it is killed when it has saved some work. No
/// more than 20 rounds are allowed.
const FAULTY: &str = r#"#!/bin/sh
    case "$*" in
        *--jobs*) echo >> rounds; test "$(wc -l < rounds)" -le 20 || exit 9 ;;
        *round/2.txt*)
            if mkdir killed 2>/dev/null; then "$SNAKY" $(echo "$*" | sed 's/--nodes [0-9]*/--nodes 1/'); kill -KILL $$; fi
            test "$(wc -l < rounds)" = 1 && test -s round/2.txt && touch repeated ;;
    esac
    exec "$SNAKY" "$@"
"#;

/// Runs the manual's script, and returns the rounds that it took. Runs of `nodes` do not get there alone.
#[cfg(unix)]
fn rounds_to_finish(question: &str, nodes: u32) -> usize {
    use std::os::unix::fs::PermissionsExt;

    let desk = Desk::new();
    desk.write("snaky", FAULTY);
    std::fs::set_permissions(desk.path("snaky"), std::fs::Permissions::from_mode(0o755)).unwrap();
    let mut script =
        std::process::Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/cluster/rounds.sh"));
    script.args(question.split(' ')).current_dir(desk.0.path()).env("SNAKY", env!("CARGO_BIN_EXE_snaky"));
    script.env("PATH", format!("{}:{}", desk.path(""), std::env::var("PATH").unwrap()));
    script.env("CUT_FLAGS", format!("--threads 1 --nodes {nodes} --cut 24")).env("JOB_FLAGS", "--nodes 1000");
    let output = script.output().unwrap();
    assert!(output.status.success() && desk.has("repeated"), "{output:?}");
    assert_eq!(desk.read("jobs.txt"), "");
    desk.succeed(&format!("verify %proof.txt {question}"));

    let rounds = desk.read("rounds").len();
    for _ in 0..rounds {
        desk.fail(
            &format!("prove {question} --threads 1 --nodes {nodes} --checkpoint %alone"),
            3,
            "out-of-nodes",
        );
    }
    rounds
}

#[test]
#[cfg(unix)]
#[ignore = "needs GNU parallel"]
fn makers_rounds_get_past_the_jobs_that_fail() {
    assert!(rounds_to_finish("--shape I4 --board 6 --max-moves 6", 1000) > 2);
}

#[test]
#[cfg(unix)]
#[ignore = "needs GNU parallel"]
fn breakers_rounds_finish_the_defence() {
    assert!(rounds_to_finish("--for breaker --board 8", 60) > 1);
}

#[test]
fn a_job_that_breaker_loses_is_not_cut_again() {
    let desk = Desk::new();
    let cut =
        "prove --for breaker --shape L5 --board 6 --threads 1 --nodes 60 --checkpoint %all --jobs %jobs";
    desk.fail(cut, 3, "out-of-nodes");
    let first = desk.read("jobs").lines().next().unwrap().to_owned();
    desk.fail(&format!("prove {first} --from %all --checkpoint %job"), 3, "no-moves-left");
    desk.fail(&format!("{cut} --from %job"), 3, "out-of-nodes");
    assert!(desk.read("all").contains(&first) && !desk.read("jobs").contains(&first));
}

#[test]
#[ignore = "slow"]
fn a_job_keeps_only_what_is_new_and_merging_twice_adds_nothing() {
    for (question, nodes, key) in [
        ("--maker-stones 0,0 --breaker-stones 2,1 --max-moves 15", 3000, "combinations"),
        ("--for breaker --board 8", 100, "nodes"),
    ] {
        let desk = Desk::new();
        let size = |name: &str, flags: &str| {
            desk.run(&format!("prove {question} --threads 1 {flags} --checkpoint %{name}"));
            desk.run(&format!("verify %{name} {question}")).1[key].as_u64().unwrap()
        };
        size("all", &format!("--nodes {nodes}"));
        let whole = size("whole", "--nodes 20 --from %all");
        assert!(size("new", "--nodes 20 --from %all --as-job") < whole, "{question}");
        assert_eq!(size("twice", "--nodes 20 --from %all %all"), whole, "{question}");
    }
}

#[test]
fn jobs_need_a_checkpoint_and_for_breaker_a_board() {
    let desk = Desk::new();
    desk.fail("prove --shape L5 --jobs %jobs", 2, "usage");
    desk.fail("prove --for breaker --max-moves 6 --jobs %jobs --checkpoint %nodes", 2, "usage");
    desk.fail("prove --shape L5 --jobs %same --checkpoint %same", 2, "usage");
}

/// The scripts alone, with stand-ins for the programs that they call.
#[cfg(target_os = "linux")]
mod scripts {
    use std::fs::{self, File, Permissions};
    use std::os::unix::fs::PermissionsExt;
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Child, Command, ExitStatus};
    use std::time::Duration;

    use crate::common::Desk;

    /// The first search cuts `$JOBS` jobs, and the second finds a proof, so a script that goes on when it
    /// should stop exits 0. `$IN_SEARCH` and `$IN_JOB` are commands that a search or a job runs first.
    const SNAKY: &str = r#"
        checkpoint=$(sed 's/.*--checkpoint \([^ ]*\).*/\1/' <<<"$*")
        save_on_a_signal() {
            for name in TERM HUP USR1 USR2 XCPU; do
                trap "trap '' TERM; sleep 0.1; echo $name >$checkpoint; exit 3" $name
            done
            touch ready
            for _ in {1..3000}; do sleep 0.02; done
        }
        if [[ $* == *--jobs* ]]; then
            echo "$*" >>searches
            eval "$IN_SEARCH"
            (($(wc -l <searches) == 1)) || exit 0
            echo cards >all.txt
            seq -f --line=%g "${JOBS:-2}" >jobs.txt
        else
            eval "$IN_JOB"
            echo "$2 $3" | tee "$checkpoint" "$checkpoint.~1~" "$checkpoint.1.txt" >"$checkpoint-part-1.txt"
        fi
        exit 3
    "#;

    /// Has Slurm's default limit on an array, of which it runs the first and the last task.
    const SBATCH: &str = r#"
        name=${2#--job-name=} last=${3#--array=1-}
        ((last <= 1000)) || { echo 'Invalid job array specification' >&2; exit 1; }
        for task in $(printf '%s\n' 1 "$last" | uniq); do
            SLURM_ARRAY_TASK_ID=$task "$4" &>"round/$$_$task.log" &
            echo $! >"$name.running"
            wait $! || status=$?
        done
        exit "${status:-0}"
    "#;

    const SCANCEL: &str = r#"
        [[ $* == *--batch* ]] || exit 0
        until [[ -s ${1#--name=}.running ]]; do sleep 0.02; done
        kill -s "${4#--signal=}" "$(<"${1#--name=}.running")"
    "#;

    /// Like GNU parallel, it stops its job only on SIGTERM.
    const PARALLEL: &str = r#"
        trap : HUP USR1 USR2
        trap 'kill $!; wait $!; exit 255' TERM
        while read -r number; do
            "${!#}" "$number" &
            wait $! || status=1
        done
        exit "${status:-0}"
    "#;

    /// Stays on this machine, and like a login starts in the home folder with none of our variables.
    const SSH: &str = r#"
        while [[ $1 != -- ]]; do shift; done
        cd && env -i PATH="$PATH" HOME="$HOME" SHELL=bash bash -c "${*:2}"
    "#;

    const RUNNERS: [(&str, &str); 2] = [("slurm", "sbatch"), ("", "parallel")];
    const SIGNALS: [&str; 6] = ["TERM", "HUP", "USR1", "USR2", "XCPU", "INT"];
    const SIGINT: i32 = 2;

    struct Cluster(Desk);

    impl Cluster {
        fn new() -> Self {
            let cluster = Self(Desk::new());
            for (name, script) in
                [("snaky", SNAKY), ("sbatch", SBATCH), ("scancel", SCANCEL), ("parallel", PARALLEL)]
            {
                cluster.install(name, script);
            }
            cluster
        }

        fn with_gnu_parallel() -> Self {
            let cluster = Self(Desk::new());
            cluster.install("snaky", SNAKY);
            cluster
        }

        fn install(&self, name: &str, script: &str) {
            self.0.write(name, &format!("#!/usr/bin/env bash\n{script}\n"));
            fs::set_permissions(self.0.path(name), Permissions::from_mode(0o755)).unwrap();
        }

        /// Starts a script in a process group of its own, with no signal ignored.
        fn start(&self, line: &str, variables: &[(&str, &str)]) -> Child {
            let mut words = line.split(' ');
            let script = format!("{}/examples/cluster/{}", env!("CARGO_MANIFEST_DIR"), words.next().unwrap());
            Command::new("env")
                .args(["--default-signal", &script])
                .args(words)
                .current_dir(self.0.path(""))
                .env("PATH", format!("{}:{}", self.0.path(""), std::env::var("PATH").unwrap()))
                .envs(variables.iter().copied())
                // A file, since reading a pipe would wait for the processes that the script leaves behind.
                .stderr(File::create(self.0.path("messages")).unwrap())
                .process_group(0)
                .spawn()
                .unwrap()
        }

        fn expect(&self, line: &str, variables: &[(&str, &str)], exit: i32, message: &str) {
            let status = self.start(line, variables).wait().unwrap();
            let messages = self.0.read("messages");
            assert_eq!(status.code(), Some(exit), "{variables:?}: {messages}");
            assert!(messages.contains(message), "{variables:?}: {messages}");
        }

        /// Signals a script, or its whole process group, once `snaky` is ready for that.
        fn signal(&self, mut script: Child, signal: &str, whole_group: bool) -> ExitStatus {
            while !self.0.has("ready") {
                assert_eq!(script.try_wait().unwrap(), None, "{}", self.0.read("messages"));
                std::thread::sleep(Duration::from_millis(10));
            }
            let kill = format!("kill -s {signal} -- {}{}", if whole_group { "-" } else { "" }, script.id());
            assert!(Command::new("bash").args(["-c", &kill]).status().unwrap().success());
            script.wait().unwrap()
        }

        fn searches(&self) -> Vec<String> {
            self.0.read("searches").lines().map(str::to_owned).collect()
        }
    }

    fn passed_on(signal: &str) -> &str {
        if signal == "INT" { "TERM" } else { signal }
    }

    fn assert_ended(status: ExitStatus, signal: &str, exit: i32) {
        match signal {
            "INT" => assert_eq!(status.signal(), Some(SIGINT)),
            _ => assert_eq!(status.code(), Some(exit), "{signal}"),
        }
    }

    #[test]
    fn a_round_merges_its_checkpoints_and_not_the_files_beside_them() {
        for (run, _) in RUNNERS {
            let cluster = Cluster::new();
            cluster.expect("rounds.sh --board 9", &[("RUN", run)], 0, "");
            let merge = "prove --board 9 --time 600 --from=round/1.txt --from=round/2.txt --checkpoint";
            assert!(cluster.searches()[1].starts_with(merge), "{:?}", cluster.searches());
        }
    }

    #[test]
    fn more_jobs_than_an_array_holds_go_in_several() {
        let cluster = Cluster::new();
        cluster.expect("rounds.sh", &[("RUN", "slurm"), ("JOBS", "2001")], 0, "");
        for number in [1, 1000, 1001, 2000, 2001] {
            assert_eq!(cluster.0.read(&format!("round/{number}.txt")), format!("--line={number} --time\n"));
        }
        cluster.expect("rounds.sh", &[("ARRAY_SIZE", "0")], 2, "ARRAY_SIZE must be a positive number");
    }

    #[test]
    fn a_runner_that_fails_or_runs_nothing_stops_the_rounds() {
        for (run, runner) in RUNNERS {
            for (script, reason) in [
                ("echo no account >&2; exit 1", format!("no account\nerror: {runner} exited with 1")),
                ("exit 0", format!("{runner} ended, but no job left a checkpoint")),
            ] {
                let cluster = Cluster::new();
                cluster.install(runner, script);
                cluster.expect("rounds.sh", &[("RUN", run)], 2, &reason);
                assert_eq!(cluster.0.read("all.txt"), "cards\n");
            }
        }
    }

    #[test]
    fn jobs_that_give_up_before_they_save_stop_the_rounds() {
        for (run, _) in RUNNERS {
            let variables = [("RUN", run), ("IN_JOB", "echo out of memory >&2; exit 3")];
            Cluster::new().expect("rounds.sh", &variables, 2, "out of memory");
        }
    }

    #[test]
    fn a_job_that_fails_stops_the_rounds_and_the_next_run_merges_the_others() {
        for (run, _) in RUNNERS {
            let cluster = Cluster::new();
            let variables =
                [("RUN", run), ("IN_JOB", "[[ $2 == --line=1 ]] || { echo bad flag >&2; exit 2; }")];
            cluster.expect("rounds.sh", &variables, 2, "bad flag\nerror: in job 2, snaky exited with 2");
            cluster.expect("rounds.sh", &variables, 0, "");
            assert!(cluster.searches()[1].contains("--from=round/1.txt --checkpoint"));
        }
    }

    #[test]
    fn a_round_is_not_cleared_unless_its_merge_was_saved() {
        for (commands, exit, reason) in [
            ("touch jobs.txt; touch -d 2001-01-01 all.txt; exit 3", 2, "the search did not save"),
            ("touch all.txt; touch -d 2001-01-01 jobs.txt; exit 3", 2, "the search did not save"),
            ("echo damaged >&2; exit 1", 1, "damaged"),
            ("touch all.txt; : >jobs.txt; echo no moves >&2; exit 3", 3, "no moves"),
        ] {
            let cluster = Cluster::new();
            let in_search = format!("if (($(wc -l <searches) == 2)); then {commands}; fi");
            cluster.expect("rounds.sh", &[("IN_SEARCH", &in_search)], exit, reason);
            assert!(cluster.0.has("round/1.txt") && cluster.searches().len() == 2, "{commands}");
        }
    }

    #[test]
    fn a_job_needs_its_line() {
        let cluster = Cluster::new();
        cluster.0.write("jobs.txt", "--line=1\n");
        cluster.expect("job.sh 2", &[], 2, "in job 2, jobs.txt has no such line");
    }

    #[test]
    fn a_job_passes_each_signal_on_and_waits_for_the_checkpoint() {
        for signal in SIGNALS {
            let cluster = Cluster::new();
            cluster.0.write("jobs.txt", "--line=1\n");
            fs::create_dir(cluster.0.path("round")).unwrap();
            let job = cluster.start("job.sh 1", &[("IN_JOB", "save_on_a_signal")]);
            assert_ended(cluster.signal(job, signal, false), signal, 0);
            assert_eq!(cluster.0.read("round/1.txt").trim(), passed_on(signal));
        }
    }

    #[test]
    fn the_search_gets_each_signal_and_no_round_follows() {
        for signal in SIGNALS {
            let cluster = Cluster::new();
            let in_search = "echo --line=1 >jobs.txt; [[ -e ready ]] || save_on_a_signal";
            let rounds = cluster.start("rounds.sh", &[("IN_SEARCH", in_search)]);
            assert_ended(cluster.signal(rounds, signal, false), signal, 3);
            assert_eq!(cluster.0.read("all.txt").trim(), passed_on(signal));
            assert!(!cluster.0.has("round"), "{signal}");
        }
    }

    /// The first of two jobs is running when the signal comes. Returns the signal that it saved on.
    fn stop_a_round(cluster: &Cluster, run: &str, signal: &str, whole_group: bool) -> String {
        let variables = [("RUN", run), ("PARALLEL", "-j1"), ("IN_JOB", "[[ -e ready ]] || save_on_a_signal")];
        assert_ended(cluster.signal(cluster.start("rounds.sh", &variables), signal, whole_group), signal, 3);
        assert!(!cluster.0.has("round/2.txt") && !cluster.0.has("round/stop"), "{run} {signal}");
        assert_eq!(cluster.searches().len(), 1);
        cluster.0.read("round/1.txt").trim().to_owned()
    }

    #[test]
    fn running_jobs_save_on_each_signal_and_no_other_job_starts() {
        for signal in SIGNALS {
            assert_eq!(stop_a_round(&Cluster::new(), "", signal, false), "TERM");
            assert_eq!(stop_a_round(&Cluster::new(), "slurm", signal, false), passed_on(signal));
        }
    }

    #[test]
    fn sbatch_outlives_a_signal_to_the_whole_process_group() {
        assert_eq!(stop_a_round(&Cluster::new(), "slurm", "HUP", true), "HUP");
    }

    #[test]
    #[ignore = "needs GNU parallel"]
    fn gnu_parallel_waits_for_its_jobs_to_save() {
        for (signal, whole_group) in [("USR1", false), ("TERM", true), ("HUP", true), ("INT", true)] {
            let cluster = Cluster::with_gnu_parallel();
            // Longer than GNU parallel waits unless it is told to.
            cluster.install("snaky", &SNAKY.replace("sleep 0.1", "sleep 0.6"));
            assert_eq!(stop_a_round(&cluster, "", signal, whole_group), "TERM");
        }
    }

    #[test]
    #[ignore = "needs GNU parallel"]
    fn jobs_on_another_host_get_the_folder_and_their_flags() {
        let cluster = Cluster::with_gnu_parallel();
        cluster.install("ssh", SSH);
        let variables = [("PARALLEL", "--sshlogin 1/elsewhere.invalid"), ("JOB_FLAGS", "--nodes=7")];
        cluster.expect("rounds.sh", &variables, 0, "");
        assert_eq!(cluster.0.read("round/2.txt"), "--line=2 --nodes=7\n");
    }
}

//! Feeds mutated input to every reader. Some cases are only read. Three in ten are deep: they carry many extremes at once and,
//! if accepted, are drawn, keyed and climbed.
//!
//! `cargo run --example fuzz -- SECONDS [FIRST_CASE] [READER...]` gives each reader that long. A case is made from its
//! number alone, and 0 seconds runs just the first. The input of each one that panics, dies or runs out of time is kept
//! in `output/fuzz/`. The dev profile is the better one, since it checks for overflow.

mod mountains;
mod mutate;
mod readers;
mod samples;

use std::io::{BufRead, BufReader};
use std::process::{Command, ExitCode, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, fs, io, thread};

use cragsmith::dice::Stream;
use readers::{READERS, Reader};

/// For one case, and loose enough for an unoptimised build.
const TIME_LIMIT: Duration = Duration::from_secs(60);
const FINDS: &str = "output/fuzz";

fn main() -> io::Result<ExitCode> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let number = |at: usize, default| {
        arguments
            .get(at)
            .map_or(default, |typed| typed.parse().expect("a number"))
    };
    let first = number(1, 0);
    let names = arguments.get(2..).unwrap_or_default();
    let mut chosen = READERS
        .iter()
        .filter(|reader| names.is_empty() || names.iter().any(|name| name == reader.name));
    if arguments.first().is_some_and(|word| word == "--work") {
        work(chosen.next().expect("a reader"), first);
    }
    let mut finds = 0;
    for reader in chosen {
        finds += watch(reader, first, Duration::from_secs(number(0, 10)))?;
    }
    Ok(ExitCode::from(u8::from(finds > 0)))
}

/// Runs case after case, and prints 0 for each that is refused, 1 if it is accepted, and 2 if it is deep too.
fn work(reader: &Reader, first: u64) -> ! {
    for case in first.. {
        let (input, mut dice) = make(reader, case);
        let is_accepted = (reader.read)(&input, &mut dice).is_ok();
        println!(
            "{}",
            u8::from(is_accepted) + u8::from(is_accepted && mutate::is_deep(&dice))
        );
    }
    unreachable!("the watcher ends the work")
}

fn make(reader: &Reader, case: u64) -> (Vec<u8>, Stream) {
    let mut dice = Stream::new(case).fork(reader.name);
    ((reader.make)(&mut dice), dice)
}

/// Cases run in a process of their own, which can be stopped if it hangs and can die of a full stack or memory.
fn watch(reader: &Reader, first: u64, time: Duration) -> io::Result<u64> {
    let start = Instant::now();
    let mut case = first;
    let mut accepted = 0;
    let mut deep = 0;
    let mut finds = 0;
    let goes_on = |case| case == first || start.elapsed() < time;
    while goes_on(case) {
        let arguments = ["--work", &case.to_string(), reader.name];
        let mut worker = Command::new(env::current_exe()?)
            .args(arguments)
            .stdout(Stdio::piped())
            .spawn()?;
        let (lines, (send, verdicts)) = (
            BufReader::new(worker.stdout.take().expect("piped")).lines(),
            mpsc::channel(),
        );
        thread::spawn(move || {
            lines
                .map_while(Result::ok)
                .for_each(|line| _ = send.send(line.parse().unwrap_or(0_u8)))
        });
        let mut verdict = Ok(0);
        while verdict.is_ok() && goes_on(case) {
            verdict = verdicts.recv_timeout(TIME_LIMIT);
            accepted += u64::from(matches!(verdict, Ok(1..)));
            deep += u64::from(verdict == Ok(2));
            case += 1;
        }
        worker.kill().and_then(|()| worker.wait())?;
        if let Err(fault) = verdict {
            let path = format!("{FINDS}/{}-{}", reader.name, case - 1);
            fs::create_dir_all(FINDS).and_then(|()| fs::write(&path, make(reader, case - 1).0))?;
            println!(
                "{path} {}",
                if fault == RecvTimeoutError::Timeout {
                    "ran out of time"
                } else {
                    "crashed"
                }
            );
            finds += 1;
        }
    }
    println!(
        "{:<14} {:>7} cases, {accepted:>7} accepted, {deep:>6} of them deep, {finds} failed",
        reader.name,
        case - first
    );
    Ok(finds)
}

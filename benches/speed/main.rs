//! Times every command and format as whole processes on fresh seeds, and prints a Markdown table.
//!
//! It uses only the standard library, so it can be built alone and aimed at any binary:
//! `rustc --edition 2024 -O benches/speed/main.rs -o speed && ./speed --binary path/to/cragsmith`.

mod jobs;
mod process;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::{SystemTime, UNIX_EPOCH};
use std::{env, fs, path};

use jobs::{Job, MOST_GROWTH};
use process::Cost;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "cargo bench -- [OPTIONS] [WORD...]

  WORD              time only the jobs whose group or command holds one of these words
                    (groups: targets, growth, commands, formats)
  --runs N          runs of each job [default: 5]
  --binary PATH     the program to time [default: the one that cargo built] [env: CRAGSMITH_BINARY]
  --yardstick PATH  the SVG that rsvg-convert draws to give the unit Y [env: CRAGSMITH_YARDSTICK]
  --map PATH        the hex map for the range targets [default: a rolled grid] [env: CRAGSMITH_MAP]";

struct Options {
    words: Vec<String>,
    runs: usize,
    binary: PathBuf,
    yardstick: Option<PathBuf>,
    map: Option<PathBuf>,
}

impl Options {
    fn read() -> Result<Self> {
        let from_env = |name| env::var(format!("CRAGSMITH_{name}")).ok();
        let (mut binary, mut yardstick, mut map) =
            (from_env("BINARY"), from_env("YARDSTICK"), from_env("MAP"));
        let (mut words, mut runs) = (Vec::new(), 5);
        let mut arguments = env::args().skip(1).filter(|argument| argument != "--bench");
        while let Some(argument) = arguments.next() {
            match argument.as_str() {
                "--binary" => binary = Some(arguments.next().ok_or(USAGE)?),
                "--yardstick" => yardstick = Some(arguments.next().ok_or(USAGE)?),
                "--map" => map = Some(arguments.next().ok_or(USAGE)?),
                "--runs" => {
                    runs = arguments
                        .next()
                        .and_then(|n| n.parse().ok())
                        .filter(|n| *n > 0)
                        .ok_or(USAGE)?
                }
                option if option.starts_with('-') => return Err(USAGE.into()),
                _ => words.push(argument),
            }
        }
        // Jobs run in a scratch folder.
        let whole = |typed: Option<String>| typed.map(path::absolute).transpose();
        let binary = whole(binary.or(option_env!("CARGO_BIN_EXE_cragsmith").map(String::from)))?
            .ok_or(USAGE)?;
        Ok(Self {
            words,
            runs,
            binary,
            yardstick: whole(yardstick)?,
            map: whole(map)?,
        })
    }

    fn wants(&self, job: &Job) -> bool {
        self.words.is_empty()
            || self
                .words
                .iter()
                .any(|word| job.group == word || job.command.contains(word))
    }

    /// Runs one command of a job. `SEED`, `CODE` and `MAP` stand for this run's own.
    fn run(&self, command: &str, seed: u128, folder: &Path) -> Result<Cost> {
        let mut process = Command::new(&self.binary);
        for word in command.split(' ') {
            match word {
                "SEED" => process.arg(seed.to_string()),
                "CODE" => process.arg(code(&fs::read_to_string(folder.join("cliff/cliff.json"))?)?),
                "MAP" => process.args(&self.map),
                _ => process.arg(word),
            };
        }
        process::measure(process.current_dir(folder))
    }

    fn time(&self, job: &Job, seed: u128, scratch: &Path) -> Result<Cost> {
        let folder = &scratch.join("job");
        fs::create_dir_all(folder)?;
        fs::write(folder.join("map.txt"), jobs::mountains(job.mountains))?;
        if let Some(before) = &job.before {
            self.run(before, seed, folder)?;
        }
        let cost = self.run(&job.command, seed, folder)?;
        fs::remove_dir_all(folder)?;
        Ok(cost)
    }
}

fn code(cliff_file: &str) -> Result<&str> {
    let after = cliff_file
        .split_once("\"code\":")
        .and_then(|(_, after)| after.split('"').nth(1));
    Ok(after.ok_or("the cliff file has no code")?)
}

fn median_ms(costs: &[Cost]) -> f64 {
    let mut times: Vec<_> = costs.iter().map(|cost| cost.ms).collect();
    times.sort_by(f64::total_cmp);
    (times[(times.len() - 1) / 2] + times[times.len() / 2]) / 2.0
}

fn print_table(jobs: &[Job], costs: &[Vec<Cost>], y_ms: Option<f64>) {
    let verdict = |value: Option<f64>, most: f64| {
        value.map_or("", |v| if v <= most { ": met" } else { ": **missed**" })
    };
    let figure = |value: Option<f64>, places: usize| {
        value.map_or("-".into(), |value| format!("{value:.places$}"))
    };
    println!(
        "| group | job | median ms | slowest ms | Y | peak MB | target |\n|---|---|--:|--:|--:|--:|---|"
    );
    for (at, (job, runs)) in jobs.iter().zip(costs).enumerate() {
        let (ms, slowest) = (
            median_ms(runs),
            runs.iter().map(|cost| cost.ms).fold(0.0, f64::max),
        );
        let (y, mb) = (
            y_ms.map(|y_ms| ms / y_ms),
            runs.iter().filter_map(|cost| cost.mb).reduce(f64::max),
        );
        let growth = job.is_tenfold.then(|| ms / median_ms(&costs[at - 1]));
        let targets = [
            job.most_y
                .map(|most| format!("{most} Y{}", verdict(y, most))),
            job.most_mb
                .map(|most| format!("{most} MB{}", verdict(mb, most))),
            growth.map(|by| {
                format!(
                    "{by:.1} times the row above, of {MOST_GROWTH}{}",
                    verdict(growth, MOST_GROWTH)
                )
            }),
        ];
        let targets = targets.into_iter().flatten().collect::<Vec<_>>().join("; ");
        let (group, name, y, mb) = (job.group, job.name(), figure(y, 2), figure(mb, 0));
        println!("| {group} | {name} | {ms:.0} | {slowest:.0} | {y} | {mb} | {targets} |");
    }
}

fn bench(scratch: &Path) -> Result<()> {
    let options = Options::read()?;
    // The two halves of a growth check are timed together or not at all.
    let all = jobs::all(options.map.is_some());
    let families = all
        .chunk_by(|_, next| next.is_tenfold)
        .filter(|family| family.iter().any(|job| options.wants(job)));
    let jobs: Vec<_> = families.flatten().cloned().collect();
    if jobs.is_empty() {
        return Err(format!("no job holds {}", options.words.join(" or ")).into());
    }
    fs::create_dir_all(scratch)?;
    let first_seed = SystemTime::now().duration_since(UNIX_EPOCH)?.as_millis();
    let (mut costs, mut yardsticks) = (vec![Vec::new(); jobs.len()], Vec::new());
    // Round by round, so that a busy moment on the machine falls on every job and on the yardstick alike.
    for round in 0..options.runs {
        eprintln!("round {} of {}", round + 1, options.runs);
        if let Some(svg) = &options.yardstick {
            let mut draw = Command::new("rsvg-convert");
            draw.args(["-b", "white", "-w", "2000", "-o", "y.png"])
                .arg(svg)
                .current_dir(scratch);
            yardsticks.push(process::measure(&mut draw)?);
        }
        for (job, costs) in jobs.iter().zip(&mut costs) {
            costs.push(options.time(job, first_seed + round as u128, scratch)?);
        }
    }
    let y_ms = options.yardstick.is_some().then(|| median_ms(&yardsticks));
    println!(
        "{} runs on {} cores, with seeds from {first_seed}.",
        options.runs,
        std::thread::available_parallelism()?
    );
    match y_ms {
        Some(y_ms) => {
            println!("Y, the time that rsvg-convert takes to draw the yardstick, is {y_ms:.0} ms.")
        }
        None => println!("No --yardstick was given, so times are in milliseconds only."),
    }
    match options.map.as_deref().and_then(Path::file_name) {
        Some(name) => println!("MAP is {}.\n", name.display()),
        None => println!(
            "No --map was given, so a rolled grid stands in for it. Its number of cliffs varies.\n"
        ),
    }
    print_table(&jobs, &costs, y_ms);
    Ok(())
}

fn main() -> ExitCode {
    let scratch = env::temp_dir().join(format!("cragsmith-bench-{}", std::process::id()));
    let done = bench(&scratch);
    fs::remove_dir_all(&scratch).ok();
    done.inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

//! What is timed, and the targets for two cores.

/// Ten times the work may take this many times as long.
pub const MOST_GROWTH: f64 = 12.0;

const SMALL: &str = "new --seed SEED";
const LARGE: &str = "new --seed SEED --height 1000";
const FIRST_EDITION: &str = "new --seed SEED --edition 1";
const MOUNTAIN: &str = "mountain --seed SEED";
const SHEETS: &str = "cliff.pdf cliff.html topo.png players.png hexmap.png key.md encounters.md cliff.json topo.svg \
    players.svg hexmap.svg hexes.csv scouted.png vtt.png foundry.zip";

#[derive(Clone, Default)]
pub struct Job {
    pub group: &'static str,
    pub command: String,
    /// Makes the job's input, and is not timed.
    pub before: Option<String>,
    /// The hexes in its `map.txt`.
    pub mountains: usize,
    pub most_y: Option<f64>,
    pub most_mb: Option<f64>,
    /// Whether it is ten times the job before it.
    pub is_tenfold: bool,
}

impl Job {
    fn new(group: &'static str, command: impl Into<String>) -> Self {
        Self {
            group,
            command: command.into(),
            ..Self::default()
        }
    }

    /// Reads the `sheet` that the command `new` leaves in the folder `cliff`.
    fn reading(self, new: &str, sheet: &str) -> Self {
        Self {
            before: Some(format!("{new} --only {sheet} --out cliff")),
            ..self
        }
    }

    pub fn name(&self) -> String {
        let command = format!("`{}`", self.command.replace(" --seed SEED", ""));
        let before = self.before.as_deref().unwrap_or_default();
        match self.mountains {
            0 if before.starts_with(LARGE) => command + ", 1,000 m",
            0 if before.starts_with(FIRST_EDITION) => command + ", edition 1",
            0 => command,
            mountains => format!("{command}, {mountains} mountains"),
        }
    }
}

pub fn all(has_map: bool) -> Vec<Job> {
    let range = if has_map {
        "range MAP --seed SEED"
    } else {
        "range --grid 20x15 --seed SEED"
    };
    let target = |command: &str, y, most_mb| Job {
        most_y: Some(y),
        most_mb,
        ..Job::new("targets", command)
    };
    let mut jobs = vec![
        target(SMALL, 0.3, Some(120.0)),
        target(&format!("{SMALL} --json"), 0.05, None),
        target(LARGE, 1.5, Some(300.0)),
        target(&format!("{range} --json"), 1.0, None),
        target(range, 6.0, None),
        target(&format!("{range} --pdf"), 10.0, None),
        target(MOUNTAIN, 1.0, Some(250.0)),
        target("open CODE", 1.5, None).reading(FIRST_EDITION, "cliff.json"),
    ];
    for rules in ["troika", "d100", "5e", "ose"] {
        let odds = target(&format!("odds cliff --rules {rules}"), 1.0, None);
        jobs.push(odds.clone().reading(SMALL, "cliff.json"));
        jobs.push(Job {
            command: format!("odds cliff/mountain.json --rules {rules}"),
            ..odds.reading(MOUNTAIN, "mountain.json")
        });
    }

    for output in ["", " --json"] {
        for (size, is_tenfold) in [
            ("--height 120 --width 100", false),
            ("--height 380 --width 316", true),
        ] {
            jobs.push(Job {
                is_tenfold,
                ..Job::new("growth", format!("{SMALL} {size}{output}"))
            });
        }
        for (mountains, is_tenfold) in [(50, false), (500, true)] {
            jobs.push(Job {
                mountains,
                is_tenfold,
                ..Job::new("growth", format!("range map.txt --seed SEED{output}"))
            });
        }
    }

    let command = |command: &str| Job::new("commands", command);
    for new in [SMALL, LARGE] {
        let readers = [
            "open CODE",
            "open cliff --out again",
            "reroll cliff S2 encounters",
            "climb cliff --seed SEED",
        ];
        jobs.extend(readers.map(|reader| command(reader).reading(new, "cliff.json")));
        for sheet in ["topo.png", "cliff.html"] {
            jobs.push(command(&format!("open cliff/{sheet} --json")).reading(new, sheet));
        }
    }
    jobs.extend([
        command("odds cliff").reading(LARGE, "cliff.json"),
        command("odds --grade 6 --skill 4 --ranks 2 --luck 9"),
        command(&format!("{LARGE} --json")),
        command(&format!("{SMALL} --style ink")),
        command("tables list"),
        command("tables show set-piece"),
        command("tables roll set-piece --seed SEED"),
        command("tables export mine"),
        Job {
            before: Some("tables export mine".into()),
            ..command("tables check mine")
        },
        Job {
            before: Some("tables export mine".into()),
            ..command(&format!("{SMALL} --tables mine --json"))
        },
        command("completions bash"),
    ]);

    for new in [SMALL, LARGE] {
        jobs.extend(
            SHEETS
                .split(' ')
                .map(|sheet| Job::new("formats", format!("{new} --only {sheet}"))),
        );
    }
    jobs
}

/// A Text Mapper map in which every other column is mountains, so that a larger map has cliffs of the same size.
pub fn mountains(count: usize) -> String {
    let pair = |at: usize| {
        let (column, row) = (at / 25 * 2 + 1, at % 25 + 1);
        format!(
            "{column:02}{row:02} mountain\n{:02}{row:02} grass\n",
            column + 1
        )
    };
    (0..count).map(pair).collect()
}

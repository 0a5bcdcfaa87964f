//! Lengths, times and difficulties, as a referee would say them.

use super::{Rules, Units, View};
use crate::cliff::Journey;
use crate::grammar::grouped;
use crate::rules::numbers::NUMBERS;

/// In minutes.
pub(crate) const DAY: u32 = 24 * 60;
const TECHNICAL_CLASS: u8 = 5;

/// "06:30", from minutes after any midnight.
pub fn clock(minutes: u32) -> String {
    format!("{:02}:{:02}", minutes / 60 % 24, minutes % 60)
}

/// "40 min", "2 h", "2 h 30 min" or "3 days".
pub fn duration(minutes: u32) -> String {
    match (minutes / 60, minutes % 60) {
        (0, minutes) => format!("{minutes} min"),
        _ if minutes == DAY => "1 day".into(),
        _ if minutes.is_multiple_of(DAY) => format!("{} days", minutes / DAY),
        (48.., _) => format!("{} days {} h", minutes / DAY, minutes % DAY / 60).replace(" 0 h", ""),
        (hours, 0) => format!("{hours} h"),
        (hours, minutes) => format!("{hours} h {minutes} min"),
    }
}

/// "+2" or "−10".
pub(crate) fn signed(number: i32) -> String {
    format!("{number:+}").replace('-', "−")
}

impl View<'_> {
    /// "19 m" or "62 ft".
    pub fn length(&self, metres: f64) -> String {
        self.shown.units.length(metres)
    }

    /// A length in prose, where 12 m is "40 ft" and not "39 ft".
    pub fn rough_length(&self, metres: f64) -> String {
        let feet = metres * Units::Feet.per_metre();
        let (amount, step, unit) = match self.shown.units {
            Units::Metres if metres < 0.995 => (metres * 100.0, 1.0, "cm"),
            Units::Metres if metres < 10.0 => {
                return format!("{} m", (metres * 10.0).round() / 10.0);
            }
            Units::Metres if metres < 10_000.0 => (metres, 1.0, "m"),
            Units::Metres => (metres / 1000.0, 1.0, "km"),
            Units::Feet if feet < 0.95 => (feet * 12.0, 1.0, "in"),
            Units::Feet if feet < 14.0 => (feet, 1.0, "ft"),
            // The cliff's own height must agree with its heading.
            Units::Feet if metres == f64::from(self.cliff.environs.height_m) => {
                return self.length(metres);
            }
            Units::Feet if feet < 95.0 => (feet, 5.0, "ft"),
            Units::Feet if feet < 1000.0 => (feet, 10.0, "ft"),
            Units::Feet if metres < 10_000.0 => (feet, 100.0, "ft"),
            Units::Feet => (feet / 5280.0, 1.0, "miles"),
        };
        format!(
            "{} {unit}",
            grouped(((amount / step).round() * step) as u64)
        )
    }

    /// What these rules call a difficulty: "Grade", "Class", "DC" or "Modifier".
    pub(crate) fn grade_noun(&self) -> &'static str {
        self.shown.rules.words("grade-noun")
    }

    /// A Grade in these rules, in at most four characters, for a hex or a label: "4", "5b", "16" or "−10%".
    pub fn grade_numeral(&self, grade: u8) -> String {
        match self.shown.rules {
            Rules::Troika => grade.to_string(),
            Rules::D100 => {
                // Most pitches are Class 5, so a letter tells the crux from the rest.
                let class = NUMBERS.d100.class(grade);
                let easier = (1..grade)
                    .filter(|other| NUMBERS.d100.class(*other) == class)
                    .count();
                class
                    .to_string()
                    .chars()
                    .chain(('a'..).nth(easier).filter(|_| class == TECHNICAL_CLASS))
                    .collect()
            }
            Rules::Fifth => NUMBERS.scale.fifth.of(grade).to_string(),
            Rules::Ose => signed(NUMBERS.scale.ose.of(grade).max(-90)) + "%",
        }
    }

    /// "Grade 4", "Class 5b", "DC 16" or "Hard (−10%)".
    pub fn grade(&self, grade: u8) -> String {
        let rules = self.shown.rules;
        let name = rules
            .find("grade-names")
            .and_then(|names| names.split(", ").take(grade.max(1).into()).last());
        rules.phrase(
            "grade",
            &[
                ("numeral", &self.grade_numeral(grade)),
                ("name", &name.unwrap_or_default()),
            ],
        )
    }

    /// Grades as these rules count them.
    fn steps(&self, grades: i8) -> i32 {
        let per_grade = match self.shown.rules {
            Rules::Troika => 1,
            Rules::D100 => NUMBERS.d100.per_grade,
            Rules::Fifth => NUMBERS.scale.fifth.per_grade,
            Rules::Ose => NUMBERS.scale.ose.per_grade,
        };
        per_grade * i32::from(grades)
    }

    /// "+1 Grade" or "+2 DC".
    pub(super) fn modifier(&self, grades: i8) -> String {
        self.shown
            .rules
            .phrase("modifier", &[("by", &signed(self.steps(grades)))])
    }

    /// "one Grade harder" or "10% easier".
    pub(super) fn comparison(&self, grades: i8) -> String {
        let (rules, by) = (self.shown.rules, self.steps(grades).abs());
        let step = rules.phrase(if by == 1 { "step-one" } else { "step" }, &[("by", &by)]);
        rules.phrase(
            if grades < 0 {
                "compared.easier"
            } else {
                "compared.harder"
            },
            &[("step", &step)],
        )
    }

    /// "Class 1" or "Class 2" in d100 rules. The others do not rate a walk.
    pub(crate) fn journey_class(&self, journey: &Journey) -> Option<String> {
        let class = if journey.scramble {
            NUMBERS.d100.scramble_class
        } else {
            NUMBERS.d100.walk_class
        };
        (self.shown.rules == Rules::D100).then(|| Rules::D100.phrase("class", &[("class", &class)]))
    }
}

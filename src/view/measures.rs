//! Lengths, times and difficulties, as a referee would say them.

use super::{DAY, Units, View};
use crate::cliff::Journey;
use crate::grammar::{grouped, signed};

const TECHNICAL_CLASS: i32 = 5;
/// So that a numeral fits in a hex.
const LEAST_MODIFIER: i32 = -90;

/// "06:30", from minutes after any midnight.
pub fn clock(minutes: u32) -> String {
    format!("{:02}:{:02}", minutes / 60 % 24, minutes % 60)
}

/// "40 min", "2 h", "2 h 30 min" or "3 days".
pub fn duration(minutes: u32) -> String {
    match minutes / 60 {
        0 => hours(minutes),
        _ if minutes == DAY => "1 day".into(),
        _ if minutes.is_multiple_of(DAY) => format!("{} days", minutes / DAY),
        48.. => format!("{} days {} h", minutes / DAY, minutes % DAY / 60).replace(" 0 h", ""),
        _ => hours(minutes),
    }
}

/// As [`duration`], but never in days: "53 h".
pub(super) fn hours(minutes: u32) -> String {
    match (minutes / 60, minutes % 60) {
        (0, minutes) => format!("{minutes} min"),
        (hours, 0) => format!("{hours} h"),
        (hours, minutes) => format!("{hours} h {minutes} min"),
    }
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
        let Some(classes) = &self.shown.rules.numbers().classes else {
            return self.numeral(grade.into());
        };
        // Most pitches are Class 5, so a letter tells the crux from the rest.
        let class = classes.of(grade);
        let easier = (1..grade).filter(|other| classes.of(*other) == class);
        let letter = ('a'..='z').nth(easier.count());
        let letter = letter.filter(|_| class == TECHNICAL_CLASS);
        class.to_string().chars().chain(letter).collect()
    }

    /// What a Grade adds to the first kind of climber's roll, or to what it must reach.
    fn numeral(&self, grade: i32) -> String {
        let rules = self.shown.rules;
        let method = &rules.numbers().climb[0];
        let number = match method.roll.is_under() {
            true => signed(method.rating(grade).max(LEAST_MODIFIER)),
            false => method.rating(grade).to_string(),
        };
        rules.phrase("numeral", &[("number", &number)])
    }

    /// "Grade 4", "Class 5b", "DC 16" or "Hard (−10%)".
    pub fn grade(&self, grade: u8) -> String {
        self.named_grade(grade.into(), &self.grade_numeral(grade))
    }

    /// The same after the checklist: a raised Grade, or in rules with Classes a Class.
    pub(crate) fn raised(&self, difficulty: i32) -> String {
        match self.shown.rules.has_classes() {
            true => self.named_grade(difficulty, &difficulty.to_string()),
            false => self.named_grade(difficulty, &self.numeral(difficulty)),
        }
    }

    fn named_grade(&self, grade: i32, numeral: &str) -> String {
        let rules = self.shown.rules;
        let names = rules.words("grade-names").split(", ");
        let name = names.take(grade.max(1) as usize).last().unwrap_or_default();
        rules.phrase("grade", &[("numeral", &numeral), ("name", &name)])
    }

    /// "Skill Total 7", or "needing 85".
    pub(crate) fn against(&self, score: i32) -> String {
        let bonus = signed(score);
        self.shown
            .rules
            .phrase("against", &[("score", &score), ("+score", &bonus)])
    }

    /// Grades as these rules count them.
    fn steps(&self, grades: i8) -> i32 {
        self.shown.rules.numbers().climb[0].per_grade * i32::from(grades)
    }

    /// "+1 Grade" or "+2 DC".
    pub(super) fn modifier(&self, grades: i8) -> String {
        let by = signed(self.steps(grades));
        self.shown.rules.phrase("modifier", &[("by", &by)])
    }

    /// "one Grade harder" or "10% easier".
    pub(crate) fn comparison(&self, grades: i8) -> String {
        let rules = self.shown.rules;
        let by = self.steps(grades).abs();
        let step = rules.phrase(if by == 1 { "step-one" } else { "step" }, &[("by", &by)]);
        let way = if grades < 0 { "easier" } else { "harder" };
        rules.phrase(&format!("compared.{way}"), &[("step", &step)])
    }

    /// "Class 1" or "Class 2". Rules with no Classes do not rate a walk.
    pub(crate) fn journey_class(&self, journey: &Journey) -> Option<String> {
        let classes = self.shown.rules.numbers().classes.as_ref()?;
        let class = match journey.scramble {
            true => classes.scramble,
            false => classes.walk,
        };
        Some(self.raised(class.into()))
    }
}

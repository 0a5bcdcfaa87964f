//! The expedition game in words: a day in brief, and every ruling.

use std::fmt::Display;

use crate::document::{Element, Section, Text, TextGrid, words};
use crate::mountain::numbers::NUMBERS;
use crate::mountain::{MountainView, Sky};

/// A phrase, with any of the game's numbers filled in.
fn ruling(view: &MountainView, key: &str) -> Text {
    let loads = &NUMBERS.loads;
    let air = &NUMBERS.air;
    let weather = &NUMBERS.weather;
    let length = |metres: u16| view.view().rough_length(metres.into());
    // An altitude in feet is to the nearest hundred.
    let height = |metres: u16| view.shown.units.rounded_length(metres.into());
    let classes =
        Vec::from_iter((NUMBERS.walking_class + 1..6).map(|class| view.class(class.into())));
    let blanks: [(&str, &dyn Display); 20] = [
        ("walking", &NUMBERS.walking_class),
        ("classes", &classes.join(", ")),
        ("long-fall", &length(NUMBERS.long_fall_m as u16)),
        ("share", &NUMBERS.wear_share),
        ("free", &loads.free),
        ("most", &loads.most),
        ("stores", &loads.stores),
        ("porters", &loads.porters),
        ("each-porter", &loads.each_porter),
        ("porters-class", &loads.porters_class),
        ("used-to", &height(air.used_to_m)),
        ("each-night", &height(air.each_night_m)),
        ("safe-gain", &height(air.safe_gain_m)),
        ("no-healing", &height(air.no_healing_m)),
        ("wasting", &height(air.wasting_m)),
        ("thin", &height(air.thin_m)),
        ("forecast", &weather.forecast_days),
        ("new-snow", &weather.new_snow),
        ("new-snow-days", &weather.new_snow_days),
        ("before-noon", &weather.before_noon),
    ];
    view.say(key, &blanks)
}

/// Each of these rulings that can matter on this mountain.
fn those_that_apply(view: &MountainView, group: &str, names: &[&str]) -> Vec<Text> {
    let height_m = view.mountain.height_m;
    let has_classes = view.shown.rules.has_classes();
    let applies = |name: &&&str| match **name {
        "height" => height_m > NUMBERS.air.used_to_m + NUMBERS.air.safe_gain_m,
        "no-healing" => height_m > NUMBERS.air.no_healing_m,
        "oxygen" => height_m > NUMBERS.air.wasting_m,
        "by-class" => has_classes,
        "by-grade" => !has_classes,
        "known" => has_classes && view.mountain.known_route,
        _ => true,
    };
    names
        .iter()
        .filter(applies)
        .map(|name| ruling(view, &format!("{group}.{name}")))
        .collect()
}

fn weather(view: &MountainView) -> TextGrid {
    let faces = |today: Sky, next: Sky| {
        let rolls = (1..)
            .zip(view.mountain.weather.after(today))
            .filter(|(_, sky)| **sky == next);
        match Vec::from_iter(rolls.map(|(roll, _): (u8, _)| roll))[..] {
            [] => "–".into(),
            [first, .., last]
                if view.mountain.weather.after(today)
                    [usize::from(first) - 1..usize::from(last)]
                    .iter()
                    .all(|sky| *sky == next) =>
            {
                format!("{first}–{last}")
            }
            ref rolls => Vec::from_iter(rolls.iter().map(u8::to_string)).join(", "),
        }
    };
    let name = |sky: &Sky| words(&format!("sky.{sky}"));
    let row = |today: &Sky| {
        let next = Sky::ALL.iter().map(|next| faces(*today, *next));
        Vec::from_iter([name(today).to_owned()].into_iter().chain(next))
    };
    let head = Vec::from_iter(
        [words("peak.after")]
            .into_iter()
            .chain(Sky::ALL.iter().map(name)),
    );
    TextGrid::new(&head, Sky::ALL.iter().map(row))
}

pub fn day(view: &MountainView) -> Section {
    let steps = those_that_apply(
        view,
        "day",
        &["weather", "climb", "hazard", "night", "height", "oxygen"],
    );
    let elements = steps
        .into_iter()
        .map(Element::Paragraph)
        .chain([Element::Grid(weather(view))]);
    Section {
        boxed: true,
        ..Section::new("day", words("peak.day"), elements)
    }
}

pub fn all(view: &MountainView) -> Section {
    let names = [
        "days",
        "by-class",
        "known",
        "by-grade",
        "weather",
        "hazards",
        "loads",
        "porters",
        "wear",
        "rest",
        "no-healing",
        "height",
        "oxygen",
        "down",
        "reading",
    ];
    let mut elements = Vec::from_iter(
        those_that_apply(view, "ruling", &names)
            .into_iter()
            .map(Element::Paragraph),
    );
    let key = crate::document::Key(view.view());
    elements.push(Element::Paragraph(view.text(&key.how_to_roll())));
    elements.extend(key.falls());
    elements.extend(key.notice().map(|notice| Element::Stats(notice.into())));
    Section::new("rules", words("peak.rulings"), elements)
}

//! Every mark and rule is worded in every system and unit.

use cragsmith::cliff::*;
use cragsmith::view::{Rules, Span, Units, clock, duration};
use cragsmith::{Presentation, View};

fn cliff() -> Cliff {
    let ledge = Stance {
        id: "S4".into(),
        name: "Tree Ledge".into(),
        ..Stance::default()
    };
    Cliff {
        name: "Old Tooth".into(),
        stances: vec![ledge],
        ..Cliff::default()
    }
}

fn view(cliff: &Cliff, rules: Rules, units: Units) -> View<'_> {
    View::new(
        cliff,
        Presentation {
            rules,
            units,
            ..Presentation::default()
        },
    )
}

#[test]
fn marks_follow_the_rules_and_units() {
    let (cliff, prose) = (
        cliff(),
        "{test luck} or {harm large}. {harm graze} {12 m} up, at {grade 4}, {grade +1}.",
    );
    let said = |rules, units| view(&cliff, rules, units).plain(&prose.into());
    assert_eq!(
        said(Rules::Troika, Units::Metres),
        "A Luck test or damage as a Large Beast. 1 damage 12 m up, at Grade 4, +1 Grade."
    );
    assert_eq!(
        said(Rules::Fifth, Units::Feet),
        "A DC 13 Dexterity save or 3d6 damage. 1 damage 40 ft up, at DC 16, +2 DC."
    );
    assert!(said(Rules::D100, Units::Feet).ends_with("at Class 5a, −10% to Climb."));
    assert!(said(Rules::Ose, Units::Feet).ends_with("at Hard (−10%), a further −10%."));
}

#[test]
fn places_that_exist_are_links() {
    let cliff = cliff();
    let spans = view(&cliff, Rules::Troika, Units::Metres)
        .say(&"On {cliff}, {S4} and {S9}. {test luck}".into());
    let link = Span::Link {
        id: "S4".into(),
        text: "Tree Ledge (S4)".into(),
        bold: false,
    };
    assert_eq!(
        spans,
        [
            Span::Text("On Old Tooth, ".into()),
            link,
            Span::Text(" and S9. A Luck test".into())
        ]
    );
}

#[test]
fn bold_reaches_every_writer_and_marks_work_inside_it() {
    let mut cliff = cliff();
    let prose = "Over a **{8 m} drop**. **{test luck} at {S4}** or 2 ** 3".into();
    assert_eq!(
        view(&cliff, Rules::Troika, Units::Metres).plain(&prose),
        "Over an 8 m drop. A Luck test at Tree Ledge (S4) or 2 ** 3"
    );
    cliff.stances[0].secret = prose;
    let press = cragsmith::press::Press::new(view(&cliff, Rules::Troika, Units::Metres));
    let markdown = press.key().markdown();
    let expected = r"an **8 m drop**. **A Luck test at [Tree Ledge (S4)](#s4)** or 2 \*\* 3";
    assert!(markdown.contains(expected), "{markdown}");
    assert!(press.entries()["S4"].contains("an <b>8 m drop</b>."));
}

#[test]
fn measures_are_rounded_as_people_say_them() {
    let cliff = cliff();
    let said = |units| {
        [0.1, 1.5, 20.0, 60.0, 1500.0].map(|m| view(&cliff, Rules::Troika, units).rough_length(m))
    };
    assert_eq!(
        said(Units::Metres),
        ["10 cm", "1.5 m", "20 m", "60 m", "1,500 m"]
    );
    assert_eq!(
        said(Units::Feet),
        ["4 in", "5 ft", "65 ft", "200 ft", "4,900 ft"]
    );
    assert_eq!(
        [40, 120, 150, 2880, 3000].map(duration),
        ["40 min", "2 h", "2 h 30 min", "2 days", "2 days 2 h"]
    );
    assert_eq!(clock(1440 + 390), "06:30");
}

#[test]
fn a_change_of_grade_fits_its_sentence() {
    let (cliff, prose) = (
        cliff(),
        "It makes {S4} {grade -1} ({grade +1} if wet), is {grade +2}, or is worth {grade -1}.",
    );
    let said = |rules| {
        view(&cliff, rules, Units::Metres)
            .plain(&prose.into())
            .replace("It makes Tree Ledge (S4) ", "")
    };
    assert_eq!(
        said(Rules::Troika),
        "one Grade easier (+1 Grade if wet), is 2 Grades harder, or is worth −1 Grade."
    );
    assert_eq!(
        said(Rules::D100),
        "10% easier (−10% to Climb if wet), is 20% harder, or is worth +10% to Climb."
    );
    assert_eq!(
        said(Rules::Fifth),
        "2 DC easier (+2 DC if wet), is 4 DC harder, or is worth −2 DC."
    );
    assert_eq!(
        said(Rules::Ose),
        "10% easier (a further −10% if wet), is 20% harder, or is worth a further +10%."
    );
}

#[test]
fn d100_pays_in_dollars_only_on_an_expedition() {
    let paid = ["expedition", "classic"].map(|theme| {
        let mut cliff = cliff();
        cliff.environs.theme = theme.into();
        view(&cliff, Rules::D100, Units::Feet).plain(&"{coin 1} or {coin 1200}".into())
    });
    assert_eq!(paid, ["$1 or $1,200", "1 coin or 1,200 coins"]);
}

#[test]
fn weather_names_only_what_a_pitch_feels() {
    let frosty = Pitch {
        conditions: vec![Condition {
            when: When::Frost,
            grade: 2,
        }],
        ..Pitch::default()
    };
    let cliff = Cliff {
        pitches: vec![frosty],
        ..cliff()
    };
    let view = view(&cliff, Rules::Troika, Units::Metres);
    let said = |no, brings| {
        view.plain(&view.sky(&Sky {
            no,
            brings,
            ..Sky::default()
        }))
    };
    assert_eq!(said(vec![], vec![When::Wind]), "");
    assert_eq!(
        said(vec![], vec![When::Frost]),
        "Frost, for the pitches that feel it."
    );
    assert_eq!(
        said(vec![Question::Conditions], vec![When::Wind, When::Frost]),
        "Bad conditions (+1 Grade), with frost."
    );
}

#[test]
fn every_rule_has_a_sentence_in_every_system() {
    let conditions = When::ALL
        .iter()
        .map(|&when| Condition { when, grade: 2 })
        .collect();
    let cliff = Cliff {
        pitches: vec![Pitch {
            conditions,
            ..Pitch::default()
        }],
        ..cliff()
    };
    for &rules in Rules::ALL {
        let view = view(&cliff, rules, Units::Feet);
        let mut effects = vec![Effect::Weather, Effect::Delay { minutes: 20 }];
        effects.push(Effect::Meet {
            creature: "troll".into(),
            number: "1d6".into(),
        });
        for unless in Test::ALL.iter().copied().map(Some).chain([None]) {
            let harms = Harm::ALL
                .iter()
                .flat_map(|&harm| [true, false].map(|everyone| (harm, everyone)));
            effects.extend(harms.map(|(harm, everyone)| Effect::Harm {
                harm,
                unless,
                everyone,
            }));
            effects.extend(Gear::ALL.iter().map(|&gear| Effect::Lose { gear, unless }));
            effects.extend(unless.map(|unless| Effect::Fall { unless }));
        }
        let specials = [
            Special::Rockfall { on: 5 },
            Special::GroundFall,
            Special::Rope { length_m: 60 },
            Special::Duration { minutes: 60 },
            Special::Escape {
                to: "S4".into(),
                share: 0.5,
                grade: 2,
            },
            Special::SharedFall,
        ];
        let mut all: Vec<Prose> = effects.iter().map(|effect| view.effect(effect)).collect();
        all.extend(specials.iter().map(|special| view.special(special)));
        all.push("{health 1}, {health 1d6}, {coin 1}, {coin 1200}.".into());
        for (&question, &when) in Question::ALL.iter().zip(When::ALL.iter().cycle()) {
            let (name, text, secret, brings) = (
                String::new(),
                Prose::default(),
                Prose::default(),
                Some(when),
            );
            all.push(view.pressure(&Pressure {
                then: None,
                name,
                question,
                after_min: 180,
                brings,
                text,
                secret,
            }));
            all.push(view.effect(&Effect::No {
                question,
                minutes: 60,
                brings,
            }));
            all.push(view.sky(&Sky {
                brings: vec![when],
                ..Sky::default()
            }));
            all.extend([-1, 0, 2].map(|grade| view.condition(&Condition { when, grade })));
            assert!(view.question(question).ends_with('?'));
        }
        for sentence in all.iter().map(|prose| view.plain(prose)) {
            let whole = sentence.ends_with('.') && !sentence.starts_with(char::is_lowercase);
            assert!(
                whole && !sentence.contains(['{', '<']),
                "{rules}: {sentence}"
            );
        }
        assert!((1..=12).all(|grade| view.grade_numeral(grade).chars().count() <= 4));
    }
}

#[test]
fn creatures_are_converted() {
    let cliff = cliff();
    let (weapon, damage) = ("fists".into(), Harm::Modest);
    let troll = Creature {
        skill: 8,
        stamina: 15,
        initiative: 2,
        armour: 1,
        damage,
        weapon,
        ..Creature::default()
    };
    let lines: Vec<_> = Rules::ALL
        .iter()
        .map(|&rules| view(&cliff, rules, Units::Feet).stat_line(&troll))
        .collect();
    let expected = [
        "Skill 8, Stamina 15, Initiative 2, Armour 1, fists for damage as a Modest Beast",
        "STR 90, CON 70, SIZ 70, DEX 55, POW 55; HP 14, Armour 2, Move 8; Fighting 50% (fists, 1d6), Dodge 30%, \
         Climb 75%, Spot Hidden 55%, Stealth 50%; Sanity loss 0/1d6, if unnatural",
        "AC 14, HP 32, speed 30 ft, climb 20 ft; Str +1, Dex +1, Con +1, Int −1, Wis +1, Cha −1; \
         passive Perception 13; 1 × fists +5 (2d6); CR 1 (200 XP)",
        "AC 6 [13], HD 3 (14 hp); 1 × fists (1d6), THAC0 17 [+2]; MV 120 ft (40 ft); SV D12 W13 P14 B15 S16 (3); \
         ML 8, XP 35",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn each_system_has_a_whole_reference() {
    let cliff = cliff();
    for &rules in Rules::ALL {
        let view = view(&cliff, rules, Units::Metres);
        let checklist = view.checklist();
        assert_eq!(checklist.rows.len(), 8);
        for section in [&checklist, view.fall_table()]
            .into_iter()
            .chain(view.reference())
        {
            assert!(
                section
                    .rows
                    .iter()
                    .all(|row| row.len() == section.columns.len()),
                "{}",
                section.heading
            );
            let mut all = section
                .paragraphs
                .iter()
                .chain(section.rows.iter().flatten());
            assert!(
                all.all(|prose| !view.plain(prose).contains('{')),
                "{}",
                section.heading
            );
        }
        assert!(!view.plain(&view.how_to_roll()).contains('{'));
        assert_eq!(view.notice().is_some(), rules == Rules::Troika);
    }
}

#[test]
fn an_ose_condition_reads_as_harder() {
    let (when, grade) = (When::Twilight, 1);
    let said = view(&cliff(), Rules::Ose, Units::Feet).condition(&Condition { when, grade });
    assert_eq!(said.0, "10% harder within an hour of sunrise or sunset.");
}

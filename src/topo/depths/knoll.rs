//! The goal of a descent. It stands on a knoll of its own, before the foot of the rock, as it would on a rim.

use super::murk;
use crate::cliff::{Block, Environs, Mass, Point, Rock, Shape, pt};
use crate::dice::Stream;
use crate::scene::Figure;
use crate::topo::country::Country;
use crate::topo::frame::Frame;
use crate::topo::land::stone;
use crate::topo::palette::Palette;
use crate::topo::pen::Pen;
use crate::topo::sight::Sight;
use crate::topo::{rock, works};

/// The goal is built as on a cliff of this share of the height, so that it hides little of the last pitches.
const MODESTY: f64 = 0.38;
/// On a cliff that is lower than this, it is drawn smaller than life.
const LIFE_SIZE_M: f64 = 70.0;
const DIMNESS: f64 = 0.26;
/// In grains: the knoll's height and its half width, and how far below the cliff's foot its own is.
const TALL: f64 = 3.4;
const HALF: f64 = 19.0;
const FORWARD: f64 = 4.6;

/// The knoll, as a small cliff with the goal on top.
struct Knoll {
    environs: Environs,
    rock: Rock,
    /// The left end of its foot, on the cliff's face.
    foot: Point,
    /// How large it is drawn, against life.
    zoom: f64,
}

impl Knoll {
    fn of(sight: &Sight) -> Option<Self> {
        let (_, at) = sight.goal.filter(|_| sight.is_descent)?;
        let grain = sight.rock.grain;
        let [left, right] = match &sight.rock.hollow {
            Some(hollow) => hollow.wall(at, 0.0),
            None => [f64::MIN, f64::MAX],
        };
        let half = (HALF * grain).min(0.45 * right - 0.45 * left).max(grain);
        let start = (at.x - half).min(right - 2.0 * half).max(left);
        let dice = &mut Stream::new(sight.rock.ink.into()).fork("knoll");
        let zoom = (sight.rock.top.y / LIFE_SIZE_M).clamp(0.25, 1.0);
        let mass = mound(half / zoom, TALL * grain / zoom, dice);
        Some(Self {
            environs: Environs {
                shape: Shape::Tower,
                hollow: None,
                height_m: (f64::from(sight.environs.height_m) * MODESTY) as u16,
                ..sight.environs.clone()
            },
            rock: Rock {
                ink: sight.rock.ink,
                grain: grain / zoom,
                top: mass.top(),
                masses: vec![mass],
                ..Rock::default()
            },
            foot: pt(start, -FORWARD * grain),
            zoom,
        })
    }

    fn sight<'a>(&'a self, cliff: &Sight<'a>) -> Sight<'a> {
        Sight {
            environs: &self.environs,
            rock: &self.rock,
            landmark: None,
            cause: None,
            goal: cliff.goal.map(|(goal, _)| (goal, self.rock.top)),
            is_descent: false,
            lair: None,
            trails: Vec::new(),
            scars: Vec::new(),
            climbs: Vec::new(),
            formations: Vec::new(),
            perches: Vec::new(),
            floors: Vec::new(),
            ..cliff.clone()
        }
    }
}

/// A low, flat-topped mass, split into a row of blocks.
fn mound(half: f64, tall: f64, dice: &mut Stream) -> Mass {
    const FORM: [[f64; 2]; 9] = [
        [0.0, 0.0],
        [0.1, 0.45],
        [0.24, 0.55],
        [0.34, 0.92],
        [1.0, 1.0],
        [1.64, 0.92],
        [1.78, 0.5],
        [1.9, 0.4],
        [2.0, 0.0],
    ];
    const BLOCKS: u8 = 9;
    let mut joint = |n: u8| {
        let x = half * (2.2 * f64::from(n) / f64::from(BLOCKS) - 0.1 + dice.about(0.06));
        [
            pt(x, -2.0 * tall),
            pt(x + dice.about(0.04) * half, 1.2 * tall),
        ]
    };
    let joints: Vec<_> = (0..=BLOCKS).map(&mut joint).collect();
    let mut block = |pair: &[[Point; 2]]| Block {
        corners: vec![pair[0][0], pair[1][0], pair[1][1], pair[0][1]],
        proud_m: dice.about(0.25) * tall,
        tilt: pt(dice.about(0.4), 0.0),
    };
    Mass {
        skyline: FORM.map(|[x, y]| pt(x * half, y * tall)).into(),
        crest: vec![pt(1.4 * half, 0.0), pt(half, tall)],
        fall: 0.5,
        proud_m: 0.0,
        blocks: joints.windows(2).map(&mut block).collect(),
    }
}

/// Where a descent's goal stands on the face, and about how tall it is.
pub fn site(sight: &Sight) -> Option<(Point, f64)> {
    let knoll = Knoll::of(sight)?;
    let (at, tall) = works::crown_site(&knoll.sight(sight))?;
    Some((knoll.foot + at * knoll.zoom, tall * knoll.zoom))
}

/// Draws nothing unless the party is going down.
pub fn draw(pen: &mut Pen, sight: &Sight, country: &Country, frame: &Frame, palette: &Palette) {
    let Some(knoll) = Knoll::of(sight) else {
        return;
    };
    let frame = Frame {
        foot: frame.px(knoll.foot),
        scale: frame.scale * knoll.zoom,
        ..*frame
    };
    // In a chasm or a shaft it must not look sunlit.
    let dimness = DIMNESS * f64::from(sight.rock.hollow.is_some());
    let palette = &Palette {
        stone: palette.stone.toward(murk(palette), dimness),
        leaf: palette.leaf.toward(murk(palette), dimness),
        ..*palette
    };
    let mut own = pen.fresh("knoll");
    rock::draw(&mut own, &knoll.sight(sight), country, &frame, palette);
    // Rock is drawn on below its foot, where talus would hide it.
    let above = frame
        .picture
        .with_size((frame.picture.width(), frame.foot.y - frame.picture.y0));
    pen.lamps.append(&mut own.lamps);
    pen.put(Figure::Clip {
        path: kurbo::Shape::to_path(&above, 0.1),
        figures: own.figures,
    });
    let wide = 2.0 * knoll.rock.top.x * frame.scale;
    for n in 0..(wide / frame.grain) as usize {
        let at = frame.foot + pt(n as f64 + pen.dice.unit(), pen.dice.about(0.3)) * frame.grain;
        let size = pen.dice.between(0.4, 1.0) * frame.grain;
        stone(pen, palette, at, size);
    }
}

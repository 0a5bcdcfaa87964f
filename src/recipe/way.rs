//! Whether the party goes up the cliff or down it.

use super::{Recipe, Shape};

keywords! {
    /// Where the party starts: at the foot, to go up, or at the rim, to go down and come back.
    #[derive(Default)]
    Way, "way" { #[default] Up = "up", Down = "down" }
}

impl Shape {
    /// The way that is taken unless another is asked for.
    pub fn usual_way(self) -> Way {
        if self.is_hollow() { Way::Down } else { Way::Up }
    }
}

impl Recipe {
    /// The way, once the shape has been rolled.
    pub(crate) fn way_on(&self, shape: Shape) -> Way {
        self.way.unwrap_or(shape.usual_way())
    }
}

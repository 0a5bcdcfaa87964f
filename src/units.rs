//! Metres and feet.

use crate::grammar::grouped;

keywords! {
    #[derive(Default)]
    Units, "unit" { #[default] Metres = "m", Feet = "ft" }
}

const METRES_IN_A_FOOT: f64 = 0.3048;

impl Units {
    pub(crate) fn per_metre(self) -> f64 {
        match self {
            Self::Metres => 1.0,
            Self::Feet => 1.0 / METRES_IN_A_FOOT,
        }
    }

    /// "19 m" or "62 ft".
    pub fn length(self, metres: f64) -> String {
        let amount = (metres * self.per_metre()).round();
        format!("{} {self}", grouped(amount as u64))
    }
}

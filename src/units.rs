//! Metres and feet.

use crate::grammar::grouped;

keywords! {
    #[derive(Default)]
    Units, "unit" { #[default] Metres = "m", Feet = "ft" }
}

const METRES_IN_A_FOOT: f64 = 0.3048;
const ROUND_FEET: f64 = 5.0;

impl Units {
    pub(crate) fn per_metre(self) -> f64 {
        match self {
            Self::Metres => 1.0,
            Self::Feet => 1.0 / METRES_IN_A_FOOT,
        }
    }

    /// An altitude in a rule, which in feet is to the nearest hundred.
    pub(crate) fn rounded_length(self, metres: f64) -> String {
        let step = if self == Self::Feet { 100.0 } else { 1.0 };
        let amount = (metres * self.per_metre() / step).round() * step;
        format!("{} {self}", grouped(amount as u64))
    }

    /// "19 m" or "62 ft". Sizes are kept in whole metres, so where a round number of feet would be kept as this
    /// one, it is the number given: 300 ft reads "300 ft", and not "299 ft".
    pub fn length(self, metres: f64) -> String {
        let exact = metres * self.per_metre();
        let round = (exact / ROUND_FEET).round() * ROUND_FEET;
        let is_same = self == Self::Feet && (round * METRES_IN_A_FOOT).round() == metres;
        let amount = if is_same { round } else { exact.round() };
        format!("{} {self}", grouped(amount as u64))
    }
}

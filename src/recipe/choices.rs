//! The words that a recipe chooses among.

keywords! {
    #[derive(Default)]
    RockKind, "rock" {
        #[default] Granite = "granite", Limestone = "limestone", Sandstone = "sandstone", Basalt = "basalt",
        Gneiss = "gneiss", Chalk = "chalk", Conglomerate = "conglomerate", Ice = "ice",
    }
}

keywords! {
    #[derive(Default)]
    Shape, "shape" { #[default] Peak = "peak", Wall = "wall", Tower = "tower", Dome = "dome", SeaCliff = "sea-cliff" }
}

keywords! {
    #[derive(Default)]
    Climate, "climate" {
        #[default] Temperate = "temperate", Alpine = "alpine", Arctic = "arctic", Desert = "desert",
        Jungle = "jungle", Coastal = "coastal", Volcanic = "volcanic", Underground = "underground",
    }
}

keywords! {
    /// How much there is to find: an adventure site, one thing of note, or only rock and weather.
    #[derive(Default)]
    Stocking, "stocking" { #[default] Full = "full", Light = "light", Bare = "bare" }
}

keywords! {
    #[derive(Default)]
    Compass, "compass point" {
        #[default] North = "north", NorthEast = "north-east", East = "east", SouthEast = "south-east",
        South = "south", SouthWest = "south-west", West = "west", NorthWest = "north-west",
    }
}

impl Shape {
    /// "peak", or "sea cliff", which underground is a "lake cliff".
    pub fn called(self, climate: Climate) -> String {
        self.word().replace(
            "sea-",
            if climate == Climate::Underground {
                "lake "
            } else {
                "sea "
            },
        )
    }
}

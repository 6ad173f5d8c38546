//! The twelve yaku and their points.

use super::card::{Card, ROLES, Role};

/// A total of this many points or more is doubled.
const DOUBLED_FROM: usize = 7;

/// A way in which the study's program departs from the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Quirk {
    /// Cards are drawn with replacement, and copies count towards a yaku
    Replacement,
    /// Flower viewing repeats the test for moon viewing
    FlowerIsMoon,
    /// Five brights also score as four brights
    BrightsStack,
}

/// The default is the standard game.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rules {
    /// A bit for each quirk.
    quirks: u8,
    /// Whether the sake cup counts as chaff as well as an animal.
    cup_is_chaff: bool,
}

impl Rules {
    pub(crate) fn new(quirks: &[Quirk], cup_is_chaff: bool) -> Self {
        Self { quirks: quirks.iter().map(|&quirk| 1 << quirk as u8).sum(), cup_is_chaff }
    }

    pub(crate) fn has(self, quirk: Quirk) -> bool {
        self.quirks & 1 << quirk as u8 != 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Yaku {
    FiveBrights,
    FourBrights,
    RainyFourBrights,
    ThreeBrights,
    BoarDeerButterfly,
    RedRibbons,
    BlueRibbons,
    MoonViewing,
    FlowerViewing,
    Animals,
    Ribbons,
    Chaff,
}

impl Yaku {
    pub(crate) const ALL: [Self; 12] = [
        Self::FiveBrights,
        Self::FourBrights,
        Self::RainyFourBrights,
        Self::ThreeBrights,
        Self::BoarDeerButterfly,
        Self::RedRibbons,
        Self::BlueRibbons,
        Self::MoonViewing,
        Self::FlowerViewing,
        Self::Animals,
        Self::Ribbons,
        Self::Chaff,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::FiveBrights => "five brights",
            Self::FourBrights => "four brights",
            Self::RainyFourBrights => "rainy four brights",
            Self::ThreeBrights => "three brights",
            Self::BoarDeerButterfly => "boar deer butterfly",
            Self::RedRibbons => "red ribbons",
            Self::BlueRibbons => "blue ribbons",
            Self::MoonViewing => "moon viewing",
            Self::FlowerViewing => "flower viewing",
            Self::Animals => "animals",
            Self::Ribbons => "ribbons",
            Self::Chaff => "chaff",
        }
    }
}

/// A pile of cards, counted by the role that they play in yaku.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Holding(pub(super) [u8; ROLES]);

impl Holding {
    pub(super) fn with(mut self, cards: impl IntoIterator<Item = Card>) -> Self {
        cards.into_iter().for_each(|card| self.0[card.role() as usize] += 1);
        self
    }

    pub(crate) fn of(cards: impl IntoIterator<Item = Card>) -> Self {
        Self::default().with(cards)
    }

    /// The yaku held, with their points.
    pub(crate) fn yaku(self, rules: Rules) -> impl Iterator<Item = (Yaku, usize)> {
        Yaku::ALL.into_iter().zip(self.points_by_yaku(rules)).filter(|&(_, points)| points > 0)
    }

    /// The points before any doubling.
    pub(crate) fn points(self, rules: Rules) -> usize {
        self.points_by_yaku(rules).iter().sum()
    }

    pub(crate) fn score(self, rules: Rules) -> usize {
        let points = self.points(rules);
        if points >= DOUBLED_FROM { 2 * points } else { points }
    }

    /// In the order of [`Yaku::ALL`]. A set needs exactly its number of cards: with a real deck
    /// that is the rule, and with copies it is what the study does.
    fn points_by_yaku(self, rules: Rules) -> [usize; Yaku::ALL.len()] {
        let held = |role: Role| usize::from(self.0[role as usize]);
        let (rain, cup) = (held(Role::RainMan), held(Role::Cup));
        let dry = held(Role::OtherBright) + held(Role::Curtain) + held(Role::Moon);
        let animals = cup + held(Role::BoarDeerButterfly) + held(Role::OtherAnimal);
        let ribbons = held(Role::RedRibbon) + held(Role::BlueRibbon) + held(Role::PlainRibbon);
        let chaff = held(Role::Chaff) + if rules.cup_is_chaff { cup } else { 0 };
        let flower = if rules.has(Quirk::FlowerIsMoon) { Role::Moon } else { Role::Curtain };
        let worth = |points: usize, made: bool| if made { points } else { 0 };
        [
            worth(10, dry + rain == 5),
            worth(8, dry == 4 && (rain == 0 || rules.has(Quirk::BrightsStack))),
            worth(7, dry + rain == 4 && rain > 0),
            worth(5, dry == 3 && rain == 0),
            worth(5, held(Role::BoarDeerButterfly) == 3),
            worth(5, held(Role::RedRibbon) == 3),
            worth(5, held(Role::BlueRibbon) == 3),
            worth(5, held(Role::Moon) + cup == 2),
            worth(5, held(flower) + cup == 2),
            animals.saturating_sub(4),
            ribbons.saturating_sub(4),
            chaff.saturating_sub(9),
        ]
    }
}

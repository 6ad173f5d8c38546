//! The yaku and what each is worth.

use std::fmt;

macro_rules! yaku {
    ($($variant:ident: $name:literal, $closed:literal, $open:literal, $meaning:literal;)*) => {
        /// A scoring pattern. It displays as the name that players use.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Yaku {
            $(#[doc = $meaning] $variant,)*
        }

        impl Yaku {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),*];
            const NAMES: &[&str] = &[$($name),*];
            const HAN: &[[u8; 2]] = &[$([$open, $closed]),*];
        }
    };
}

// Name, han when closed, han when open, meaning. The yakuman come last, and of those, the four
// that some rules double.
yaku! {
    Riichi: "riichi", 1, 0, "Declared ready";
    DoubleRiichi: "double riichi", 2, 0, "Riichi on the first discard";
    Ippatsu: "ippatsu", 1, 0, "A win within a turn of riichi";
    MenzenTsumo: "menzen tsumo", 1, 0, "A closed self-draw";
    Chankan: "chankan", 1, 1, "Robbing a kan";
    Rinshan: "rinshan kaihou", 1, 1, "A win on a kan's replacement tile";
    Haitei: "haitei", 1, 1, "A win on the last draw";
    Houtei: "houtei", 1, 1, "A win on the last discard";
    Pinfu: "pinfu", 1, 0, "All runs, with no fu";
    Tanyao: "tanyao", 1, 1, "All simples";
    Iipeikou: "iipeikou", 1, 0, "Two identical runs";
    SeatWind: "seat wind", 1, 1, "A triplet of the seat's wind";
    RoundWind: "round wind", 1, 1, "A triplet of the round's wind";
    Haku: "haku", 1, 1, "A triplet of white dragons";
    Hatsu: "hatsu", 1, 1, "A triplet of green dragons";
    Chun: "chun", 1, 1, "A triplet of red dragons";
    Chiitoitsu: "chiitoitsu", 2, 0, "Seven pairs";
    Chanta: "chanta", 2, 1, "A terminal or honour in every set";
    Ittsu: "ittsu", 2, 1, "One to nine in a suit";
    Sanshoku: "sanshoku", 2, 1, "The same run in three suits";
    SanshokuDoukou: "sanshoku doukou", 2, 2, "The same triplet in three suits";
    Sankantsu: "sankantsu", 2, 2, "Three kans";
    Toitoi: "toitoi", 2, 2, "All triplets";
    Sanankou: "sanankou", 2, 2, "Three concealed triplets";
    Shousangen: "shousangen", 2, 2, "Two dragon triplets and a dragon pair";
    Honroutou: "honroutou", 2, 2, "Only terminals and honours";
    Ryanpeikou: "ryanpeikou", 3, 0, "Two pairs of identical runs";
    Junchan: "junchan", 3, 2, "A terminal in every set";
    Honitsu: "honitsu", 3, 2, "One suit and honours";
    Chinitsu: "chinitsu", 6, 5, "One suit";
    Tenhou: "tenhou", 13, 0, "The dealer's first draw";
    Chiihou: "chiihou", 13, 0, "A non-dealer's first draw";
    Daisangen: "daisangen", 13, 13, "Three dragon triplets";
    Suuankou: "suuankou", 13, 0, "Four concealed triplets";
    Tsuuiisou: "tsuuiisou", 13, 13, "Only honours";
    Ryuuiisou: "ryuuiisou", 13, 13, "All green";
    Chinroutou: "chinroutou", 13, 13, "Only terminals";
    Chuuren: "chuuren poutou", 13, 0, "Nine gates";
    Kokushi: "kokushi musou", 13, 0, "Thirteen orphans";
    Shousuushii: "shousuushii", 13, 13, "Three wind triplets and a wind pair";
    Suukantsu: "suukantsu", 13, 13, "Four kans";
    SuuankouTanki: "suuankou tanki", 13, 0, "Four concealed triplets on a single wait";
    PureChuuren: "junsei chuuren poutou", 13, 0, "Nine gates on the nine-sided wait";
    ThirteenSidedKokushi: "kokushi musou juusanmen", 13, 0, "Thirteen orphans on the thirteen-sided wait";
    Daisuushii: "daisuushii", 13, 13, "Four wind triplets";
}

impl Yaku {
    #[inline]
    pub(super) fn han(self, closed: bool, double_yakuman: bool) -> u8 {
        let doubled = double_yakuman && self as u8 >= Self::SuuankouTanki as u8;
        Self::HAN[self as usize][usize::from(closed)] << u8::from(doubled)
    }
}

impl fmt::Display for Yaku {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize])
    }
}

/// Its name.
impl serde::Serialize for Yaku {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct YakuSet(u64);

impl std::ops::BitOr for YakuSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl YakuSet {
    #[inline]
    pub(super) fn add_if(&mut self, holds: bool, yaku: Yaku) {
        self.0 |= u64::from(holds) << yaku as u8;
    }

    pub(crate) fn contains(self, yaku: Yaku) -> bool {
        self.0 >> yaku as u8 & 1 != 0
    }

    /// The yakuman alone, if there are any: they leave no room for other yaku.
    #[inline]
    pub(super) fn yakuman(self) -> Option<Self> {
        let yakuman = self.0 & u64::MAX << Yaku::Tenhou as u8;
        (yakuman != 0).then(|| Self(yakuman).with_best_waits())
    }

    /// The dealer's first 14 tiles count as dealt together, so any of them may be the winning one.
    #[cold]
    fn with_best_waits(mut self) -> Self {
        for (plain, best) in [
            (Yaku::Suuankou, Yaku::SuuankouTanki),
            (Yaku::Chuuren, Yaku::PureChuuren),
            (Yaku::Kokushi, Yaku::ThirteenSidedKokushi),
        ] {
            if self.contains(Yaku::Tenhou) && self.contains(plain) {
                self.0 ^= 1 << plain as u8 | 1 << best as u8;
            }
        }
        self
    }

    #[inline]
    pub(crate) fn iter(mut self) -> impl Iterator<Item = Yaku> {
        std::iter::from_fn(move || {
            let lowest = Yaku::ALL.get(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(*lowest)
        })
    }
}

//! The two-way choices that odds and values are kept by, each with a pair that names its halves.

use std::ops::{Index, IndexMut};

/// Whether we have declared riichi.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Stance {
    /// Not declared, whether the hand is tenpai or not.
    Dama,
    Riichi,
}

impl Stance {
    /// The stances that a hand can take.
    #[inline]
    pub(crate) fn available(may_riichi: bool) -> &'static [Self] {
        if may_riichi { &[Self::Dama, Self::Riichi] } else { &[Self::Dama] }
    }
}

/// One value for each [`Stance`].
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct ByStance<T> {
    pub(crate) dama: T,
    pub(crate) riichi: T,
}

impl<T> ByStance<T> {
    #[inline]
    pub(crate) fn from_fn(mut value: impl FnMut(Stance) -> T) -> Self {
        Self { dama: value(Stance::Dama), riichi: value(Stance::Riichi) }
    }
}

/// Where a winning tile comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Win {
    Ron,
    Tsumo,
}

impl Win {
    pub(crate) const ALL: [Self; 2] = [Self::Ron, Self::Tsumo];
}

/// One value for each [`Win`].
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct ByWin<T> {
    pub(crate) ron: T,
    pub(crate) tsumo: T,
}

impl<T> ByWin<T> {
    #[inline]
    pub(crate) fn from_fn(mut value: impl FnMut(Win) -> T) -> Self {
        Self { ron: value(Win::Ron), tsumo: value(Win::Tsumo) }
    }
}

macro_rules! index_by {
    ($pair:ident[$key:ident]: $($variant:ident => $field:ident),+) => {
        impl<T> Index<$key> for $pair<T> {
            type Output = T;

            #[inline]
            fn index(&self, key: $key) -> &T {
                match key {
                    $($key::$variant => &self.$field),+
                }
            }
        }

        impl<T> IndexMut<$key> for $pair<T> {
            #[inline]
            fn index_mut(&mut self, key: $key) -> &mut T {
                match key {
                    $($key::$variant => &mut self.$field),+
                }
            }
        }
    };
}

index_by!(ByStance[Stance]: Dama => dama, Riichi => riichi);
index_by!(ByWin[Win]: Ron => ron, Tsumo => tsumo);

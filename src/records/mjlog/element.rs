//! The values in one element of an mjlog.

use quick_xml::events::BytesStart;

use crate::game::Event;
use crate::phrase::phrase;
use crate::records::error::{Cause, excerpt, malformed, unreadable};
use crate::tiles::{BySeat, Hand, Kind, Meld, Points, Seat, Tile};

/// An element's attributes. Some old logs repeat one, so the first of a name counts.
pub(super) struct Element<'a> {
    attributes: Vec<(&'a str, std::borrow::Cow<'a, str>)>,
    red_fives: bool,
}

impl<'a> Element<'a> {
    pub(super) fn new(tag: &'a BytesStart<'_>, red_fives: bool) -> Result<Self, Cause> {
        let mut attributes = tag.attributes();
        let pairs =
            attributes.with_checks(false).map(|pair| pair.map(|pair| (pair.key.0, pair.value)));
        Ok(Self { attributes: pairs.collect::<Result<_, _>>().map_err(unreadable)?, red_fives })
    }

    /// The text of an attribute, unless it is missing or empty.
    pub(super) fn text(&self, name: &str) -> Option<&str> {
        let (_, text) = self.attributes.iter().find(|(key, _)| *key == name)?;
        Some(text.trim()).filter(|text| !text.is_empty())
    }

    /// A list of whole numbers, which is empty if the attribute is missing.
    pub(super) fn numbers(&self, name: &str) -> Result<Vec<i32>, Cause> {
        self.fields(name).map(|field| number(name, field)).collect()
    }

    pub(super) fn fields(&self, name: &str) -> impl Iterator<Item = &str> {
        self.text(name).into_iter().flat_map(|text| text.split(','))
    }

    pub(super) fn number(&self, name: &str) -> Result<i32, Cause> {
        number(
            name,
            self.text(name).ok_or_else(|| malformed(phrase!("log-attribute-missing", name)))?,
        )
    }

    pub(super) fn seat(&self, name: &str) -> Result<Seat, Cause> {
        let number = self.number(name)?;
        let seat = usize::try_from(number).ok().and_then(Seat::new);
        seat.ok_or_else(|| malformed(phrase!("log-attribute-seat", name, number)))
    }

    pub(super) fn tile(&self, name: &str) -> Result<Tile, Cause> {
        tile(self.number(name)?, self.red_fives)
    }

    pub(super) fn tiles(&self, name: &str) -> Result<Vec<Tile>, Cause> {
        self.numbers(name)?.into_iter().map(|id| tile(id, self.red_fives)).collect()
    }

    pub(super) fn hand(&self, name: &str) -> Result<Option<Hand>, Cause> {
        let hand = Hand::from_tiles(self.tiles(name)?)
            .map_err(|error| malformed(error).within_key(name))?;
        Ok((!hand.is_empty()).then_some(hand))
    }

    /// The hands in `hai0` to `hai3`.
    pub(super) fn hands(&self) -> Result<BySeat<Option<Hand>>, Cause> {
        Ok(BySeat([self.hand("hai0")?, self.hand("hai1")?, self.hand("hai2")?, self.hand("hai3")?]))
    }

    /// Four amounts in hundreds: every `step`th field, starting at `first`.
    pub(super) fn points(
        &self,
        name: &str,
        first: usize,
        step: usize,
    ) -> Result<Option<BySeat<Points>>, Cause> {
        let fields = self.fields(name).skip(first).step_by(step).take(4);
        let points = fields.map(|field| Ok(Points(number(name, field)?) * 100));
        match points.collect::<Result<Vec<_>, Cause>>()?[..] {
            [] => Ok(None),
            [a, b, c, d] => Ok(Some(BySeat([a, b, c, d]))),
            _ => Err(malformed(phrase!("log-four-scores", name))),
        }
    }

    /// The meld or the north that `m` packs into 16 bits. It counts four seats in any game.
    pub(super) fn meld(&self) -> Result<Event, Cause> {
        let (seat, code) = (self.seat("who")?, self.number("m")?);
        let from = seat.after((code & 3) as usize);
        let tile = |id| tile(id, self.red_fives);
        let call = |mut ids: Vec<i32>, called: i32| {
            let called = tile(ids.remove(called as usize))?;
            let consumed = ids.into_iter().map(tile).collect::<Result<Vec<_>, _>>()?;
            Meld::call(called, &consumed, Some(from)).map_err(malformed)
        };
        let meld = if !(0..=0xffff).contains(&code) {
            return Err(malformed(phrase!("log-not-a-meld", text = code)));
        } else if code & 0x04 != 0 {
            let (run, called) = ((code >> 10) / 3, (code >> 10) % 3);
            let lowest = run / 7 * 9 + run % 7;
            call((0..3).map(|i| 4 * (lowest + i) + (code >> (3 + 2 * i) & 3)).collect(), called)?
        } else if code & 0x18 != 0 {
            let (first, called) = ((code >> 9) / 3 * 4, (code >> 9) % 3);
            let fourth = first + (code >> 5 & 3);
            let pon = call((first..first + 4).filter(|&id| id != fourth).collect(), called)?;
            if let (0, &[a, b, c]) = (code & 0x08, pon.tiles()) {
                return Ok(Event::AddedKan { seat, tile: tile(fourth)?, pon: [a, b, c] });
            }
            pon
        } else if code & 0x20 != 0 {
            return match tile(code >> 8)? {
                north if north.kind() == Kind::NORTH => Ok(Event::North(seat)),
                other => Err(malformed(phrase!("log-not-a-north", other))),
            };
        } else if from == seat {
            let first = code >> 8 & !3;
            let tiles = [tile(first)?, tile(first + 1)?, tile(first + 2)?, tile(first + 3)?];
            Meld::closed_kan(tiles).map_err(malformed)?
        } else {
            let first = code >> 8 & !3;
            call((first..first + 4).collect(), code >> 8 & 3)?
        };
        Ok(Event::Meld { seat, meld })
    }
}

pub(super) fn number(name: &str, text: &str) -> Result<i32, Cause> {
    let error =
        |_| malformed(phrase!("log-attribute-number", name, text = format!("{:?}", excerpt(text))));
    text.parse().or_else(|_| text.trim().parse()).map_err(error)
}

/// The tile with this id: four times its kind plus its copy. The first copy of a five is red.
pub(super) fn tile(id: i32, red_fives: bool) -> Result<Tile, Cause> {
    if !(0..136).contains(&id) {
        return Err(malformed(phrase!("log-not-a-tile", text = id)));
    }
    let kind = Kind::from_index(id as usize / 4);
    let red = if red_fives && id % 4 == 0 { Tile::red_of(kind) } else { None };
    Ok(red.unwrap_or(kind.into()))
}

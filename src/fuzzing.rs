//! What the fuzz targets in `fuzz/` run, and the same on seeded damage to the fixtures.
//!
//! Each function takes any bytes, and panics only if it finds a fault of ours.

use crate::game::{Board, Rules};
use crate::mjai::{self, Message};
use crate::policy::PlayerSpec;
use crate::records::{self, Record};
use crate::tiles::{BySeat, Hand, Melded};

/// A hand as typed: if it can be read, it can be written and read again.
pub fn hand(bytes: &[u8]) {
    let Ok(written) = Melded::parse(&String::from_utf8_lossy(bytes)) else { return };
    let Ok(hand) = written.concealed.parse::<Hand>() else { return };
    assert!(hand.len() <= 14);
    if !hand.is_empty() {
        assert_eq!(hand.to_string().parse::<Hand>().ok(), Some(hand));
        assert!(crate::shanten(hand) >= -1);
    }
}

/// Lines of mjai: a board takes each or stays as it was, and always leaves `greedy` a legal move.
pub fn mjai(bytes: &[u8]) {
    let mut boards = BySeat::from_fn(|seat| Board::new(seat, Rules::TENHOU));
    let mut greedy = "greedy".parse::<PlayerSpec>().expect("greedy is built in").build();
    for line in String::from_utf8_lossy(bytes).lines() {
        let Ok(Message::Event(event)) = mjai::decode(line) else { continue };
        for board in &mut boards.0 {
            let before = board.clone();
            if board.apply(&event).is_err() {
                assert_eq!(*board, before);
            } else if board.must_act() {
                assert!(board.legal_actions().all(|action| board.is_legal(action)));
                assert!(board.is_legal(greedy.decide(board).action()));
            }
        }
    }
    log(bytes);
}

/// A log in any format: every game in it can be checked and written, and one in which the checker
/// finds nothing is as clean when read back.
pub fn log(bytes: &[u8]) {
    for mut record in games(bytes) {
        let is_clean = record.complete().findings.is_empty();
        let mut written = Vec::new();
        records::write_mjai(&mut written, &record.events, &record.remarks)
            .expect("memory can be written");
        let mut copies: Vec<Record> = games(&written).collect();
        if is_clean {
            assert_eq!(copies.len(), 1);
            assert_eq!(copies[0].events.len(), record.events.len());
            let findings = copies[0].check().findings;
            assert!(
                findings.iter().all(|it| it.severity != records::Severity::Fault),
                "{findings:?}"
            );
        }
        if let Ok(game) = records::to_tenhou(&record) {
            assert!(games(game.to_string().as_bytes()).count() <= 1);
        }
    }
}

/// An archive or a compressed log: it ends, with at least one game or error.
#[cfg(feature = "logs")]
pub fn archive(bytes: &[u8]) {
    let stream = std::io::Cursor::new(bytes.to_vec());
    assert!(crate::logs::read_stream(stream, "archive", Default::default()).count() > 0);
}

fn games(bytes: &[u8]) -> impl Iterator<Item = Record> {
    Record::read(bytes).flatten()
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus as Dice;

    /// Swaps, drops and repeats whole words and lines, which gets past the syntax more often than
    /// changing bytes does.
    fn damaged(text: &[u8], dice: &mut Dice) -> Vec<u8> {
        let mut text = text.to_vec();
        for _ in 0..dice.random_range(1..4) {
            let ends: &[u8] = [&b"\n>]"[..], b"\",:[]<>/= "].choose(dice).unwrap();
            let mut pick = || -> Range<usize> {
                let at = dice.random_range(0..=text.len());
                let start =
                    text[..at].iter().rposition(|it| ends.contains(it)).map_or(0, |i| i + 1);
                start..text[at..].iter().position(|it| ends.contains(it)).map_or(at, |i| at + i)
            };
            let (target, source) = (pick(), pick());
            let replacement = match dice.random_range(0..8) {
                0 => Vec::new(),
                1 => vec![dice.random()],
                2 => ["0", "3", "255", "-2147483648"].choose(dice).unwrap().as_bytes().to_vec(),
                _ => text[source].to_vec(),
            };
            text.splice(target, replacement);
        }
        text
    }

    fn survives(run: fn(&[u8]), sample: impl AsRef<[u8]>, cases: u64) {
        let sample = sample.as_ref();
        (0..cases).for_each(|seed| run(&damaged(sample, &mut Dice::seed_from_u64(seed))));
        let cuts = (0..sample.len()).step_by(7);
        cuts.for_each(|length| run(&sample[..length]));
    }

    fn first_hand(log: &str) -> &str {
        &log[..log.find(r#"{"type":"end_kyoku""#).unwrap()]
    }

    #[test]
    fn damaged_hands_are_read_or_refused() {
        survives(super::hand, "123m 406p 5sr, 78s E E 白 🀄 1z", 5000);
        survives(super::hand, "1z [777z] ポン 1筒1筒1筒 # 1111M 406s", 2000);
        survives(super::hand, "m23p11,z777=,\u{3000}s4-06,m9999,", 2000);
    }

    #[test]
    fn damaged_mjai_leaves_a_legal_move() {
        survives(super::mjai, include_str!("../fixtures/records/game.mjson"), 1500);
        survives(super::mjai, first_hand(include_str!("../fixtures/sanma.mjson")), 1000);
    }

    #[test]
    fn damaged_xml_is_read_or_refused() {
        survives(super::log, include_str!("../fixtures/records/game.mjlog"), 3000);
        survives(super::log, include_str!("../fixtures/sanma/game.mjlog"), 1000);
    }

    #[test]
    fn damaged_tenhou_json_is_read_or_refused() {
        survives(super::log, include_str!("../fixtures/records/game.json"), 3000);
        let three = super::games(include_bytes!("../fixtures/sanma.mjson")).next().unwrap();
        survives(super::log, crate::records::to_tenhou(&three).unwrap().to_string(), 1000);
    }

    #[test]
    fn damaged_mjscore_is_read_or_refused() {
        survives(super::log, include_str!("../fixtures/formats/mjscore.txt"), 2000);
    }

    #[test]
    fn damaged_kobalab_json_is_read_or_refused() {
        survives(super::log, include_str!("../fixtures/formats/kobalab.json"), 1000);
    }

    #[test]
    fn damaged_mahjong_soul_records_are_read_or_refused() {
        survives(super::log, include_str!("../fixtures/formats/soul.json"), 1000);
        survives(super::log, include_bytes!("../fixtures/formats/soul.pb"), 1000);
        survives(super::log, include_str!("../fixtures/sanma/soul.json"), 300);
    }

    #[test]
    fn damaged_reports_and_links_are_read_or_refused() {
        survives(super::log, include_str!("../fixtures/quirks/reviewer-report.json"), 500);
        survives(super::log, include_str!("../fixtures/formats/links.txt"), 1000);
    }

    #[test]
    #[cfg(feature = "logs")]
    fn damaged_archives_are_read_or_refused() {
        survives(super::archive, include_bytes!("../fixtures/archives/logs.zip"), 200);
        survives(super::archive, include_bytes!("../fixtures/archives/logs.tar.zst"), 200);
    }
}

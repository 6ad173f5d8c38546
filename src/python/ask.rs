//! The questions: shanten, a score, a discard, a review, and a log's events.

use std::io::Cursor;
use std::path::PathBuf;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyString, PyTuple};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{error, loaded, parsed, player_of};
use crate::analysis::{
    self, LeaksProgress, MOST_PLAY_OUTS, Question, QuestionError, Stop, WinQuestion,
};
use crate::locale::{Language, Worded};
use crate::logs;
use crate::records::{ReadError, ReadOptions, Record};
use crate::text::Safe;
use crate::tiles::{Hand, HandError, Kind, Players};

fn keys_of(options: Option<&Bound<'_, PyDict>>) -> PyResult<Map<String, Value>> {
    options.map_or(Ok(Map::new()), |options| pythonize::depythonize(options).map_err(error))
}

fn question(hand: &str, keys: Map<String, Value>) -> PyResult<Question> {
    let question: Question = serde_path_to_error::deserialize(Value::Object(keys))
        .map_err(|cause| error(format_args!("in {cause}")))?;
    Ok(Question { hand: hand.into(), ..question })
}

/// Tenhou's numbers of tiles, or the counts of the 34 kinds.
fn hand_of(numbers: &Bound<'_, PyAny>) -> PyResult<Hand> {
    // Under the stable ABI, only a tuple's items can be read without counting references.
    let numbers = match numbers.cast::<PyList>() {
        Ok(list) => list.to_tuple(),
        Err(_) => numbers.py().get_type::<PyTuple>().call1((numbers,))?.cast_into()?,
    };
    let (mut hand, mut counts, mut size) = (Hand::default(), [0_u8; Kind::COUNT], 0);
    let are_counts = numbers.len() == Kind::COUNT;
    for (place, number) in numbers.iter_borrowed().enumerate() {
        let (index, copies) = match number.extract::<u8>()? {
            copies if are_counts => (place, copies),
            number @ ..136 => (usize::from(number / 4), 1),
            number => return Err(error(format_args!("a tile's number is 0 to 135, not {number}"))),
        };
        let kind = Kind::from_index(index);
        for _ in 0..copies {
            (counts[index], size) = (counts[index] + 1, size + 1);
            match (counts[index], size) {
                (5.., _) => return Err(error(HandError::FifthCopy(kind))),
                (_, 15..) => return Err(error(HandError::TooMany)),
                _ => hand = hand.with(kind.into()),
            }
        }
    }
    Ok(hand)
}

/// The shanten of a hand: 0 if it is ready, and -1 if it is complete.
///
/// The hand, without its melds, is text such as "123m406p789s11223z", the tiles' numbers from 0 to
/// 135, or the counts of the 34 kinds. Among three `players`, 1m and 9m make no run.
#[pyfunction]
#[pyo3(signature = (hand, /, *, players = 4))]
pub(super) fn shanten(hand: &Bound<'_, PyAny>, players: i64) -> PyResult<i8> {
    let players = usize::try_from(players)
        .ok()
        .and_then(Players::new)
        .ok_or_else(|| error(format_args!("a game has 3 or 4 players, not {players}")))?;
    let hand: Hand = match hand.cast::<PyString>() {
        Ok(text) => text.to_cow()?.parse().map_err(error)?,
        Err(_) => hand_of(hand)?,
    };
    if !hand.kinds().is_within(players.kinds()) {
        players.check(hand.tiles()).map_err(|tile| error(format_args!("the hand has {tile}")))?;
    }
    match hand.len() {
        size if size % 3 == 0 => Err(error(format_args!(
            "a hand has whole sets and one or two tiles more, and this has {size}"
        ))),
        _ => Ok(crate::shanten::shanten_among(hand, players)),
    }
}

/// What a hand scores on the tile `win`, as `oshihiki score --json` gives it.
///
/// The options are that command's, such as tsumo=True, riichi=True, meld=["789m"] or dora="5p".
#[pyfunction]
#[pyo3(signature = (hand, win, **options))]
pub(super) fn score<'py>(
    py: Python<'py>,
    hand: &str,
    win: String,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    #[derive(Default, Deserialize)]
    struct Keys {
        #[serde(flatten)]
        claim: WinQuestion,
        #[serde(flatten)]
        position: Map<String, Value>,
    }
    let keys: Keys = options
        .map_or(Ok(Keys::default()), |options| pythonize::depythonize(options).map_err(error))?;
    let claim = WinQuestion { position: question(hand, keys.position)?, win, ..keys.claim };
    let sheet = claim.answer().map_err(error)?;
    // Its keys are made once, as making them anew would take longer than the scoring.
    macro_rules! dict {
        (@ $value:expr) => { pythonize::pythonize(py, &$value)? };
        (@ $list:expr, $($key:ident)*) => {
            $list.iter().map(|it| Ok(dict!(it; $($key)*))).collect::<PyResult<Vec<_>>>()?
        };
        ($of:expr; $($key:ident $([$($inner:ident)*])?)*) => {{
            let dict = PyDict::new(py);
            $(dict.set_item(intern!(py, stringify!($key)), dict!(@ $of.$key $(, $($inner)*)?))?;)*
            dict
        }};
    }
    Ok(dict!(sheet; win tsumo yaku[name han] han fu_items[name fu] fu yakuman limit payment
        payers[who points] total)
    .into_any())
}

/// What to discard, and why, as `oshihiki discard --json` gives it.
///
/// The options are that command's, such as turn=8, dora="5p" or river=["left=1z9m4p*"].
#[pyfunction]
#[pyo3(signature = (hand, *, lang = "en", **options))]
pub(super) fn discard<'py>(
    py: Python<'py>,
    hand: &str,
    lang: &str,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    let (question, language) =
        (question(hand, keys_of(options)?)?, lang.parse::<Language>().map_err(error)?);
    let ask = || -> Result<_, QuestionError> {
        Ok(analysis::discard(&question.setup()?, &question.settings()?)?)
    };
    let advice = py.detach(ask).map_err(|fault| error(language.error(&fault)))?;
    loaded(py, Worded::advice(language, &advice))
}

fn games(log: &Bound<'_, PyAny>, most: usize) -> PyResult<Vec<Record>> {
    let games = each_game(log)?;
    log.py().detach(|| games().take(most).map(|game| game.map_err(error)).collect())
}

type Games = Box<dyn Iterator<Item = Result<Record, ReadError>>>;

/// What reads `log`, once the GIL is let go. A folder's other files are left out.
fn each_game(log: &Bound<'_, PyAny>) -> PyResult<impl FnOnce() -> Games + Send + use<>> {
    let options = ReadOptions::default();
    let source = match log.cast::<PyBytes>() {
        Ok(bytes) => Ok(bytes.as_bytes().to_vec()),
        Err(_) => Err(log.extract::<PathBuf>()?),
    };
    Ok(move || -> Games {
        let games = match source {
            Ok(bytes) => logs::read_stream(Cursor::new(bytes), "the log", options),
            Err(path) => logs::read(path.as_os_str(), &options),
        };
        let is_stray = |error: &ReadError| error.in_folder && error.is_skippable();
        Box::new(games.filter(move |game| !game.as_ref().is_err_and(is_stray)))
    })
}

/// The games in a log of any format, each as a list of mjai events.
///
/// The log is its bytes, a Tenhou link, or the path of a file, a folder or an archive.
#[pyfunction]
pub(super) fn read<'py>(log: &Bound<'py, PyAny>) -> PyResult<Vec<Vec<Bound<'py, PyAny>>>> {
    let events = |mut record: Record| {
        record.complete();
        String::from_utf8_lossy(&record.to_mjai())
            .lines()
            .map(|line| parsed(log.py(), line))
            .collect()
    };
    games(log, usize::MAX)?.into_iter().map(events).collect()
}

/// Judges every decision of one seat, given by its number or its player's name.
///
/// The answer has the "decisions" and the "summary" of `oshihiki review --json`, and "warnings".
/// `game` counts from 1. With `simulate`, each slip or worse is played out so many times.
#[pyfunction]
#[pyo3(signature = (log, seat = None, *, game = 1, policy = "full", simulate = None, lang = "en"))]
pub(super) fn review<'py>(
    log: &Bound<'py, PyAny>,
    seat: Option<&Bound<'py, PyAny>>,
    game: usize,
    policy: &str,
    simulate: Option<u32>,
    lang: &str,
) -> PyResult<Bound<'py, PyAny>> {
    let (judge, language) = (player_of(policy)?, lang.parse::<Language>().map_err(error)?);
    if simulate.is_some_and(|count| !(2..=MOST_PLAY_OUTS).contains(&count)) {
        return Err(error(format_args!("simulate is a number from 2 to {MOST_PLAY_OUTS}")));
    }
    let record = games(log, game)?
        .into_iter()
        .nth(game.wrapping_sub(1))
        .ok_or_else(|| error(format_args!("there is no game {game}")))?;
    judge.check(record.rules.players).map_err(error)?;
    let seat = seat
        .map(|seat| record.seat_named(&seat.to_string()))
        .transpose()
        .map_err(|why| error(format_args!("seat {why}")))?;
    let mut review = log.py().detach(|| analysis::review(record, seat, &judge)).map_err(error)?;
    if let Some(play_outs) = simulate {
        for at in review.mistakes() {
            log.py().detach(|| review.simulate_at(at, play_outs, &Stop::default()).map(drop));
            log.py().check_signals()?;
        }
    }
    loaded(log.py(), language.review_json(&review))
}

/// Reviews all of one player's games, and gives what `oshihiki leaks --json` prints.
///
/// The log is as for `read`. A game that comes twice counts once. Where games of three and of
/// four are mixed, the report on the former is under "three_player".
#[pyfunction]
#[pyo3(signature = (log, player, *, policy = "full", lang = "en"))]
pub(super) fn leaks<'py>(
    log: &Bound<'py, PyAny>,
    player: &str,
    policy: &str,
    lang: &str,
) -> PyResult<Bound<'py, PyAny>> {
    /// The bytes of waiting games past which they go to a temporary file.
    const IN_MEMORY: usize = 16 << 20;
    let (judge, language) = (player_of(policy)?, lang.parse::<Language>().map_err(error)?);
    let (games, stop) = (each_game(log)?, Stop::default());
    let (mut unreadable, mut interrupt) = (None, None);
    let found = log.py().detach(|| {
        let games = games().filter(|game| !game.as_ref().is_err_and(ReadError::is_skippable));
        let records = games.map_while(|game| {
            let give_up = |why| {
                unreadable = Some(why);
                stop.request();
            };
            game.map_err(give_up).ok()
        });
        let heed_signals = |_: LeaksProgress<'_>| {
            if let Err(signal) = Python::attach(|py| py.check_signals()) {
                interrupt = Some(signal);
                stop.request();
            }
        };
        let shelf = tempfile::spooled_tempfile(IN_MEMORY);
        analysis::find_leaks(records, player, &judge, shelf, &stop, heed_signals)
    })?;
    match interrupt.or(unreadable.map(error)) {
        Some(failure) => Err(failure),
        None if found.games == 0 => {
            let why = found.logs.warnings.first().map(|it| format!("; {it}")).unwrap_or_default();
            Err(error(format_args!("no game of {} can be reviewed{why}", Safe(player))))
        }
        None => loaded(log.py(), language.leaks_json(&found)),
    }
}

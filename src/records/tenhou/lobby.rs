//! How Tenhou gives a game's rules: the bits of its type, and a tournament lobby's own settings.

use crate::game::{GameStart, Length, Rules};
use crate::phrase::phrase;
use crate::records::error::{Cause, excerpt, malformed};
use crate::records::words::TENHOU_ROOMS;
use crate::tiles::{Players, Points};

const NO_RED_FIVES: u32 = 0x02;
const NO_OPEN_TANYAO: u32 = 0x04;
const EAST_SOUTH: u32 = 0x08;
const THREE_PLAYERS: u32 = 0x10;
const UPPER_ROOMS: u32 = 0x20;
const FAST: u32 = 0x40;
const SECOND_ROOM: u32 = 0x80;
const CHIPS: u32 = 0x200;
const BIG_HONBA: u32 = 0x400;

/// Places in `csrule`.
const STARTING_SCORE: usize = 4;
const TARGET_SCORE: usize = 5;
const HONBA_EACH: usize = 11;

/// Bits of `csrule`'s first field that we cannot follow.
const UNKNOWN_RULES: [(u32, &str); 3] =
    [(0x10, "rule-no-dora"), (0x10_0000, "rule-two-winds"), (0x100_0000, "rule-renhou")];

/// What a game's type and its lobby tell.
#[derive(Debug, Clone)]
pub(in crate::records) struct Lobby {
    pub(in crate::records) start: GameStart,
    /// As tenhou.net/6 names it.
    pub(in crate::records) room: String,
    /// None for the ranked lobby.
    pub(in crate::records) number: Option<u32>,
    /// The lobby's rules that [`Rules`] has no switch for.
    pub(in crate::records) unknown_rules: Vec<&'static str>,
}

impl Lobby {
    /// `csrule` is empty but for a lobby with rules of its own. The ranked lobby has the `number` 0.
    pub(in crate::records) fn new(bits: u32, number: u32, csrule: &[&str]) -> Result<Self, Cause> {
        let has = |bit| bits & bit != 0;
        let players = if has(THREE_PLAYERS) { Players::Three } else { Players::Four };
        let usual = Rules::TENHOU.for_players(players);
        let has_own_rules = csrule.first().is_some_and(|flags| !flags.is_empty());
        let (rules, unknown_rules) = if has_own_rules {
            own_rules(csrule, usual)?
        } else {
            let honba_points =
                usual.honba_points * if has(CHIPS) && has(BIG_HONBA) { 5 } else { 1 };
            (Rules { kiriage_mangan: has(CHIPS), honba_points, ..usual }, Vec::new())
        };
        let start = GameStart {
            length: Some(if has(EAST_SOUTH) { Length::EastSouth } else { Length::East }),
            red_fives: Some(!has(NO_RED_FIVES)),
            open_tanyao: Some(!has(NO_OPEN_TANYAO)),
            rules: Some(rules),
            ..GameStart::default()
        };
        let [second, upper, chips] = [SECOND_ROOM, UPPER_ROOMS, CHIPS].map(has).map(usize::from);
        let mut room = room_name(TENHOU_ROOMS[second + 2 * upper + 4 * chips], &rules.told(&start));
        room.extend(has(FAST).then_some('速'));
        room.extend(has(CHIPS).then_some('祝'));
        let number = (number > 0 || has_own_rules).then_some(number);
        Ok(Self { start, room, number, unknown_rules })
    }
}

/// Such as `般南喰赤`, or `三般南喰赤` among three.
pub(super) fn room_name(rank: char, rules: &Rules) -> String {
    let length = match rules.length {
        Length::OneHand => "一局",
        Length::East => "東",
        Length::EastSouth => "南",
    };
    let flag = |set, sign| if set { sign } else { "" };
    let three = flag(rules.players == Players::Three, "三");
    format!("{three}{rank}{length}{}{}", flag(rules.open_tanyao, "喰"), flag(rules.red_fives, "赤"))
}

/// From `1234`, `L1234` or `C1234`. Text that is no number names no ranked lobby either.
pub(in crate::records) fn lobby_number(text: &str) -> u32 {
    match text.trim().trim_start_matches(['L', 'C']) {
        "" => 0,
        digits => digits.parse().unwrap_or(u32::MAX),
    }
}

/// An empty field is 0.
pub(super) fn hexadecimal(text: &str) -> Result<u32, Cause> {
    let wrong = |_| malformed(phrase!("log-rule-hex", text = format!("{:?}", excerpt(text))));
    if text.is_empty() { Ok(0) } else { u32::from_str_radix(text, 16).map_err(wrong) }
}

fn own_rules(csrule: &[&str], usual: Rules) -> Result<(Rules, Vec<&'static str>), Cause> {
    let field = |place: usize| csrule.get(place).copied().unwrap_or_default();
    let (first, second) = (hexadecimal(field(0))?, hexadecimal(field(1))?);
    let points = |place, usual| match field(place) {
        "" => Ok(Points(usual)),
        text => (text.parse().map(Points)).map_err(|_| {
            malformed(phrase!("log-rule-number", text = format!("{:?}", excerpt(text))))
        }),
    };
    let has = |bit| first & bit != 0;
    let rules = Rules {
        nagashi_mangan: !has(0x1),
        kiriage_mangan: has(0x2),
        bust_ends_game: !has(0x4),
        riichi_under_1000: has(0x4),
        kan_dora_at_once: has(0x8),
        kan_dora: !has(0x20),
        ura_dora: !has(0x40),
        kan_ura_dora: !has(0x80) || has(0x20 | 0x40),
        four_winds_aborts: !has(0x100),
        four_kans_aborts: !has(0x200),
        four_riichi_aborts: !has(0x400),
        nine_terminals_aborts: !has(0x800),
        triple_ron_aborts: !has(0x1000),
        head_bump: has(0x2000),
        last_dealer_stops: !has(0x4000),
        tenpai_yame: !has(0x8000) || has(0x4000),
        dealer_stays_on_win: !has(0x1_0000),
        dealer_stays_on_tenpai: !has(0x2_0000),
        ippatsu: !has(0x8_0000),
        sudden_death: has(0x20_0000),
        late_riichi: has(0x200_0000),
        double_wind_4_fu: second & 0x1 == 0,
        counted_yakuman: second & 0x10 == 0,
        starting_score: points(STARTING_SCORE, usual.starting_score.0)?,
        target_score: points(TARGET_SCORE, usual.target_score.0)?,
        honba_points: points(HONBA_EACH, 100)? * (usual.players.count() as i32 - 1),
        ..usual
    };
    let unknown = UNKNOWN_RULES.into_iter().filter(|&(bit, _)| has(bit));
    Ok((rules, unknown.map(|(_, name)| name).collect()))
}

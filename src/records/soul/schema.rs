//! The parts of Mahjong Soul's messages that a game is read from. Each comes as protobuf, or as
//! the JSON that some tool made of it, with either style of key.

use prost::Message;
use serde::Deserialize;

macro_rules! messages {
    ($($(#[$about:meta])* struct $name:ident {
        $($tag:literal $field:ident $(or $camel:literal)?: $type:ty = ($($wire:tt)*),)*
    })*) => {$(
        $(#[$about])*
        #[derive(Clone, Message, Deserialize)]
        #[serde(default)]
        pub(super) struct $name {
            $(#[prost($($wire)*, tag = $tag)] $(#[serde(alias = $camel)])? pub(super) $field: $type,)*
        }
    )*};
}

messages! {
    /// The answer to `fetchGameRecord`.
    struct Fetched {
        3 head: Option<Head> = (message, optional),
        4 data: Vec<u8> = (bytes = "vec"),
    }
    /// A message, with the name of its type.
    struct Wrapper {
        1 name: String = (string),
        2 data: Vec<u8> = (bytes = "vec"),
    }
    /// Games since 2021 have `actions`, and older ones `records`. Each holds a [`Wrapper`].
    struct Details {
        1 records: Vec<Vec<u8>> = (bytes = "vec", repeated),
        3 actions: Vec<Action> = (message, repeated),
    }
    struct Action {
        3 result: Vec<u8> = (bytes = "vec"),
    }

    struct Head {
        1 uuid: String = (string),
        2 start_time or "startTime": u32 = (uint32),
        3 end_time or "endTime": u32 = (uint32),
        5 config: Option<Config> = (message, optional),
        11 accounts: Vec<Account> = (message, repeated),
        12 result: Option<Standings> = (message, optional),
    }
    struct Config {
        2 mode: Option<Mode> = (message, optional),
        3 meta: Option<Meta> = (message, optional),
    }
    struct Mode {
        1 mode: u32 = (uint32),
        6 detail_rule or "detailRule": Option<DetailRule> = (message, optional),
    }
    struct Meta {
        2 mode_id or "modeId": u32 = (uint32),
        3 contest_uid or "contestUid": u32 = (uint32),
    }
    struct Account {
        2 seat: u32 = (uint32),
        3 nickname: String = (string),
        7 level: Option<Level> = (message, optional),
        8 level3: Option<Level> = (message, optional),
    }
    struct Level {
        1 id: u32 = (uint32),
    }
    struct Standings {
        1 players: Vec<Standing> = (message, repeated),
    }
    struct Standing {
        1 seat: u32 = (uint32),
        2 total_point or "totalPoint": i32 = (int32),
        3 part_point_1 or "partPoint1": i32 = (int32),
    }
    struct DetailRule {
        3 dora_count or "doraCount": u32 = (uint32),
        4 shiduan: u32 = (uint32),
        5 init_point or "initPoint": u32 = (uint32),
        6 fandian: u32 = (uint32),
        7 can_jifei or "canJifei": bool = (bool),
        8 tianbian_value or "tianbianValue": u32 = (uint32),
        9 liqibang_value or "liqibangValue": u32 = (uint32),
        10 changbang_value or "changbangValue": u32 = (uint32),
        11 noting_fafu_1 or "notingFafu1": u32 = (uint32),
        12 noting_fafu_2 or "notingFafu2": u32 = (uint32),
        13 noting_fafu_3 or "notingFafu3": u32 = (uint32),
        14 have_liujumanguan or "haveLiujumanguan": bool = (bool),
        15 have_qieshangmanguan or "haveQieshangmanguan": bool = (bool),
        16 have_biao_dora or "haveBiaoDora": bool = (bool),
        17 have_gang_biao_dora or "haveGangBiaoDora": bool = (bool),
        18 ming_dora_immediately_open or "mingDoraImmediatelyOpen": bool = (bool),
        19 have_li_dora or "haveLiDora": bool = (bool),
        20 have_gang_li_dora or "haveGangLiDora": bool = (bool),
        21 have_sifenglianda or "haveSifenglianda": bool = (bool),
        22 have_sigangsanle or "haveSigangsanle": bool = (bool),
        23 have_sijializhi or "haveSijializhi": bool = (bool),
        24 have_jiuzhongjiupai or "haveJiuzhongjiupai": bool = (bool),
        25 have_sanjiahele or "haveSanjiahele": bool = (bool),
        26 have_toutiao or "haveToutiao": bool = (bool),
        27 have_helelianzhuang or "haveHelelianzhuang": bool = (bool),
        28 have_helezhongju or "haveHelezhongju": bool = (bool),
        29 have_tingpailianzhuang or "haveTingpailianzhuang": bool = (bool),
        30 have_tingpaizhongju or "haveTingpaizhongju": bool = (bool),
        31 have_yifa or "haveYifa": bool = (bool),
        32 have_nanruxiru or "haveNanruxiru": bool = (bool),
        34 shunweima_2 or "shunweima2": i32 = (int32),
        35 shunweima_3 or "shunweima3": i32 = (int32),
        36 shunweima_4 or "shunweima4": i32 = (int32),
        39 have_zimosun or "haveZimosun": bool = (bool),
        40 disable_multi_yukaman or "disableMultiYukaman": bool = (bool),
        41 fanfu: u32 = (uint32),
        42 guyi_mode or "guyiMode": u32 = (uint32),
        43 dora3_mode or "dora3Mode": u32 = (uint32),
        44 begin_open_mode or "beginOpenMode": u32 = (uint32),
        45 jiuchao_mode or "jiuchaoMode": u32 = (uint32),
        46 muyu_mode or "muyuMode": u32 = (uint32),
        47 open_hand or "openHand": u32 = (uint32),
        48 xuezhandaodi: u32 = (uint32),
        49 huansanzhang: u32 = (uint32),
        50 chuanma: u32 = (uint32),
        51 reveal_discard or "revealDiscard": u32 = (uint32),
        52 field_spell_mode or "fieldSpellMode": u32 = (uint32),
        53 zhanxing: u32 = (uint32),
        54 tianming_mode or "tianmingMode": u32 = (uint32),
        60 disable_leijiyiman or "disableLeijiyiman": bool = (bool),
        62 disable_double_yakuman or "disableDoubleYakuman": u32 = (uint32),
        63 disable_composite_yakuman or "disableCompositeYakuman": u32 = (uint32),
        64 enable_shiti or "enableShiti": u32 = (uint32),
        65 enable_nontsumo_liqi or "enableNontsumoLiqi": u32 = (uint32),
        66 disable_double_wind_four_fu or "disableDoubleWindFourFu": u32 = (uint32),
        67 disable_angang_guoshi or "disableAngangGuoshi": u32 = (uint32),
        68 enable_renhe or "enableRenhe": u32 = (uint32),
        69 enable_baopai_extend_settings or "enableBaopaiExtendSettings": u32 = (uint32),
        70 yongchang_mode or "yongchangMode": u32 = (uint32),
        71 hunzhiyiji_mode or "hunzhiyijiMode": u32 = (uint32),
        72 wanxiangxiuluo_mode or "wanxiangxiuluoMode": u32 = (uint32),
        73 beishuizhizhan_mode or "beishuizhizhanMode": u32 = (uint32),
    }

    /// The deal. The dealer gets 14 tiles.
    struct NewRound {
        1 chang: u32 = (uint32),
        2 ju: u32 = (uint32),
        3 ben: u32 = (uint32),
        4 dora: String = (string),
        5 scores: Vec<i32> = (int32, repeated),
        6 liqibang: u32 = (uint32),
        7 tiles0: Vec<String> = (string, repeated),
        8 tiles1: Vec<String> = (string, repeated),
        9 tiles2: Vec<String> = (string, repeated),
        10 tiles3: Vec<String> = (string, repeated),
        16 doras: Vec<String> = (string, repeated),
    }
    /// A draw. Here and below, `doras` are all the indicators so far, or nothing.
    struct DealTile {
        1 seat: u32 = (uint32),
        2 tile: String = (string),
        6 doras: Vec<String> = (string, repeated),
    }
    struct DiscardTile {
        1 seat: u32 = (uint32),
        2 tile: String = (string),
        3 is_liqi or "isLiqi": bool = (bool),
        5 moqie: bool = (bool),
        8 doras: Vec<String> = (string, repeated),
        9 is_wliqi or "isWliqi": bool = (bool),
    }
    /// A chi, a pon or an open kan, with the seat that each tile comes from.
    struct ChiPengGang {
        1 seat: u32 = (uint32),
        3 tiles: Vec<String> = (string, repeated),
        4 froms: Vec<u32> = (uint32, repeated),
    }
    /// A closed or an added kan.
    struct AnGangAddGang {
        1 seat: u32 = (uint32),
        3 tiles: String = (string),
        6 doras: Vec<String> = (string, repeated),
    }
    /// A north that is set aside.
    struct BaBei {
        1 seat: u32 = (uint32),
        6 doras: Vec<String> = (string, repeated),
    }
    /// The wins, with their payments added up.
    struct Hule {
        1 hules: Vec<HuleInfo> = (message, repeated),
        3 delta_scores or "deltaScores": Vec<i32> = (int32, repeated),
        5 scores: Vec<i32> = (int32, repeated),
    }
    struct HuleInfo {
        4 seat: u32 = (uint32),
        5 zimo: bool = (bool),
        8 doras: Vec<String> = (string, repeated),
        9 li_doras or "liDoras": Vec<String> = (string, repeated),
        10 yiman: bool = (bool),
        11 count: u32 = (uint32),
        13 fu: u32 = (uint32),
    }
    /// An exhaustive draw. Each nagashi mangan has its own entry in `scores`.
    struct NoTile {
        1 liujumanguan: bool = (bool),
        2 players: Vec<NoTilePlayer> = (message, repeated),
        3 scores: Vec<NoTileScore> = (message, repeated),
    }
    struct NoTilePlayer {
        3 tingpai: bool = (bool),
    }
    struct NoTileScore {
        3 delta_scores or "deltaScores": Vec<i32> = (int32, repeated),
    }
    /// An abortive draw.
    struct LiuJu {
        1 kind or "type": u32 = (uint32),
    }
}

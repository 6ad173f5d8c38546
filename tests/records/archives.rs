//! Logs inside archives.

use std::fs;
use std::io::{Cursor, Write};

use predicates::str::contains;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::*;

fn tar(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for &(name, bytes) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        tar.append_data(&mut header, name, bytes).unwrap();
    }
    tar.into_inner().unwrap()
}

/// Uncompressed, so that a test can damage a member.
fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::STORE);
    for &(name, bytes) in members {
        zip.start_file(name, stored).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// `bytes` with every `old` overwritten by `new`, which is as long.
fn patched(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    let places: Vec<_> = memchr::memmem::find_iter(&bytes, old).collect();
    assert!(!places.is_empty());
    for at in places {
        bytes[at..at + old.len()].copy_from_slice(new);
    }
    bytes
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    compress_to_vec(bytes, CompressionLevel::Fastest)
}

#[test]
fn an_archive_is_read_like_a_folder_from_a_file_or_a_pipe() {
    let (small, inner) = (zipped(XML.as_bytes()), zip(&[("c", JSON.as_bytes())]));
    let members: [(&str, &[u8]); 6] = [
        ("logs/a.mjson", MJAI.as_bytes()),
        ("logs/b.mjlog", &small),
        ("logs/more.zip", &inner),
        ("logs/README", b"hello"),
        ("__MACOSX/logs/._a.mjson", b"{"),
        ("logs/.hidden", b"{"),
    ];
    let (folder, plain) = (tempfile::tempdir().unwrap(), tar(&members));
    let halves = [zstd(&plain[..700]), zstd(&plain[700..])].concat();
    for archive in [zip(&members), zipped(&plain), zstd(&plain), halves, plain] {
        fs::write(folder.path().join("archive"), &archive).unwrap();
        let from_file = oshihiki(&["convert", "archive"]).current_dir(&folder).assert();
        for run in [from_file, on(&["convert"], archive)] {
            run.success()
                .stdout(writes(converted(MJAI).repeat(3)))
                .stderr("warning: skipped 1 other file\n");
        }
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn one_log_may_be_compressed_in_parts_or_padded() {
    let (first, rest) = MJAI.as_bytes().split_at(500);
    let skipped = b"\x50\x2a\x4d\x18\x02\0\0\0hi".to_vec();
    for parts in [[zipped(first), zipped(rest), vec![0; 700]], [skipped, zstd(first), zstd(rest)]] {
        assert_eq!(converted(parts.concat()), converted(MJAI));
    }
}

#[test]
fn damage_is_named_and_the_other_members_are_read() {
    let members =
        [("a", MJAI.as_bytes()), ("b&tw=2.mjlog", XML.as_bytes()), ("c", MJAI.as_bytes())];
    let mut flipped = zip(&members);
    let at = flipped.windows(4).rposition(|name| name == b"Chie").unwrap();
    flipped[at] = b'X';
    let run =
        on(&["convert"], flipped).code(2).stderr(contains("stdin/c:")).stderr(contains("checksum"));
    assert!(written(&run).starts_with(&converted(MJAI).repeat(2)));
    assert_eq!(seat_of(zip(&members[1..])), 2);

    let plain = tar(&members);
    let (whole, small) = (zip(&members), zipped(&plain));
    for cut in [&plain[..plain.len() - 2000], &small[..small.len() - 4], &whole[..whole.len() - 30]]
    {
        on(&["convert"], cut).code(2).stderr(contains("stdin: the archive is damaged or cut off"));
    }
    let mut wrong_sum = zstd(MJAI.as_bytes());
    *wrong_sum.last_mut().unwrap() ^= 1;
    on(&["convert"], wrong_sum).code(2).stderr(contains("the checksum is wrong"));
    on(&["convert"], zip(&[])).code(2).stderr(contains("no hand is played"));
}

#[test]
fn no_name_hides_a_game_and_a_bad_member_is_named_as_it_was_saved() {
    let ascii = edited(MJAI, "東", "");
    let (game, bad) = (ascii.as_bytes(), edited(&ascii, "dahai\",", "dahai\",,"));
    let names = [("##.mjson", game), ("##", game), ("twin1", game), ("twin2", game)];
    let archive = zip(&[&names[..], &[("##/##2", bad.as_bytes())]].concat());
    let archive = patched(archive, b"twin2", b"twin1");
    // Both characters end in the byte of a backslash.
    for (name, options, shown) in [
        (b"\x95\x5c", &[][..], "stdin/表/表2:"),
        (b"\xb3\x5c", &["--encoding", "big5"], "stdin/許/許2:"),
    ] {
        on(&[&["convert"], options].concat(), patched(archive.clone(), b"##", name))
            .code(2)
            .stdout(contains("end_game").count(4))
            .stderr(contains(shown));
    }
    on(&["convert", "--encoding", "shift_jis"], zip(&[("表", bad.as_bytes())]))
        .stderr(contains("stdin/表:"));
}

#[test]
fn a_member_with_a_damaged_header_is_named_and_the_next_is_read() {
    let mut archive =
        zip(&[("a", MJAI.as_bytes()), ("b", MJAI.as_bytes()), ("c", JSON.as_bytes())]);
    let second = memchr::memmem::find_iter(&archive, b"PK\x03\x04").nth(1).unwrap();
    archive[second] = b'X';
    on(&["convert"], archive)
        .code(2)
        .stdout(contains("end_game").count(2))
        .stderr(contains("stdin/b: it is damaged"));
}

#[test]
fn a_member_that_may_hold_a_game_is_named_and_not_just_counted() {
    let members: [(&str, &[u8]); 5] = [
        ("whole", MJAI.as_bytes()),
        ("json", &JSON.as_bytes()[1..]),
        ("xml", &XML.as_bytes()[1..]),
        ("packed", b"\xfd7zXZ\0"),
        ("bot.py", b"import json\nif kind == \"start_game\":\n"),
    ];
    on(&["replay", "--check"], zip(&members))
        .code(2)
        .stdout(contains("Checked 1 game"))
        .stdout(contains("Skipped 1 other file."))
        .stderr(contains("stdin/json:1: the log is damaged"))
        .stderr(contains("stdin/xml:1: the log is damaged"))
        .stderr(contains("stdin/packed: not a game record but an xz file"));
}

#[test]
fn rarer_forms_are_read_or_get_their_true_cause() {
    let archive = |name| fs::read(format!("{FOLDER}/../archives/{name}")).unwrap();
    assert_eq!(converted(archive("one-part.zip")), converted(MJAI));
    assert_eq!(converted(archive("zstd-member.zip")), converted(MJAI));

    let mut v7 = tar::Builder::new(Vec::new());
    let mut header = tar::Header::new_old();
    header.set_size(MJAI.len() as u64);
    v7.append_data(&mut header, "game", MJAI.as_bytes()).unwrap();
    assert_eq!(converted(v7.into_inner().unwrap()), converted(MJAI));

    let long_window = b"\x28\xb5\x2f\xfd\x00\xa8\x01\0\0";
    on(&["convert"], long_window)
        .code(2)
        .stderr(contains("window is 2048 MiB, and the limit is 128"));

    let mut last_part = archive("one-part.zip");
    let first_part: Vec<_> = last_part.drain(..100).collect();
    let part_number = last_part.len() - 18;
    last_part[part_number] = 1;
    let file = tempfile::NamedTempFile::new().unwrap();
    for part in [first_part, last_part] {
        fs::write(&file, part).unwrap();
        let run = oshihiki(&["convert"]).arg(file.path()).assert();
        run.code(2).stderr(contains("one part of a split zip"));
    }
}

#[test]
fn a_size_past_the_limit_is_refused_before_it_is_unpacked() {
    let mut header = tar::Header::new_gnu();
    header.set_path("huge").unwrap();
    header.set_size(17 << 30);
    header.set_cksum();
    on(&["convert"], zipped(header.as_bytes()))
        .code(2)
        .stderr(contains("unpacks to more than 16 GiB"));
    let long_name = tar(&[(&"a".repeat(2 << 20), b"")]);
    on(&["convert"], long_name).code(2).stderr(contains("headers are too long"));
}

#[test]
fn other_containers_are_named() {
    for (start, name) in
        [(&b"\xfd7zXZ\0"[..], "xz"), (b"BZh91AY", "bzip2"), (b"SQLite format 3\0", "SQLite")]
    {
        on(&["convert"], start).code(2).stderr(contains(name)).stderr(contains("unpack it first"));
    }
}

#[test]
fn an_output_is_what_its_name_says() {
    let folder = tempfile::tempdir().unwrap();
    let convert = |arguments: &[&str]| {
        oshihiki(&["convert"])
            .args(arguments)
            .current_dir(&folder)
            .write_stdin(MJAI.repeat(2))
            .assert()
    };
    convert(&["-", "-o", "all.zip"]).success();
    assert!(fs::read(folder.path().join("all.zip")).unwrap().starts_with(b"PK"));
    convert(&["all.zip"]).success().stdout(writes(converted(MJAI).repeat(2)));
    convert(&["-", "-o", "all.tar.gz"]).code(2).stderr(contains(".tar.gz files cannot be written"));
}

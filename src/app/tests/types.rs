//! Makes `src/page/types.d.ts`, by which the scripts are checked against what Rust sends them.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::app::games::ReviewedGame;
use crate::app::listing::LibraryView;
use crate::app::play::PlayView;
use crate::app::position::{ChartLine, PositionView};
use crate::app::practice::PracticeView;
use crate::app::upload::Uploaded;
use crate::page::LeaksView;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/page/types.d.ts");
const HEADING: &str =
    "// Made from Rust's types by `OSHIHIKI_WRITE_TYPES=1 cargo test --lib types`.\n";

/// Those of the types visited and of all that they hold, by name.
struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some()
            && self.1.insert(T::ident(&self.0), T::decl(&self.0)).is_none()
        {
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_scripts_types_are_those_of_rust() {
    let mut all = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    <(ReviewedGame, LeaksView, LibraryView, Uploaded)>::visit_generics(&mut all);
    <(PositionView, ChartLine, PracticeView, PlayView)>::visit_generics(&mut all);
    let declarations = all.1.values().map(|declaration| {
        // The comments are in the Rust.
        let code =
            declaration.lines().filter(|line| !line.starts_with("/*") && !line.starts_with(" *"));
        format!("export {}\n", String::from_iter(code))
    });
    let text = HEADING.to_owned() + &String::from_iter(declarations);
    if std::env::var_os("OSHIHIKI_WRITE_TYPES").is_some() {
        std::fs::write(FILE, &text).unwrap();
    }
    assert!(
        std::fs::read_to_string(FILE).unwrap() == text,
        "{FILE} is out of date; its first line says how to remake it"
    );
}

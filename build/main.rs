//! Makes the shanten tables that `src/shanten/tables.rs` embeds. That file describes their layout.

mod classes;
mod distances;
mod rows;

use std::path::PathBuf;
use std::{env, fs, io};

use classes::Classes;
use distances::{Distances, SuitShape};
use rows::{Masks, SuitTable};

fn main() -> io::Result<()> {
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let write = |name: &str, bytes: &[u8]| fs::write(folder.join(name), bytes);

    let mut classes = Classes::default();
    let mut masks = Masks::default();
    for (name, shape) in [("numbers", SuitShape::NUMBERS), ("honours", SuitShape::HONOURS)] {
        let table = SuitTable::new(&Distances::new(shape), &mut classes, &mut masks);
        write(&format!("{name}.offsets"), &table.offsets)?;
        write(&format!("{name}.ranks"), &table.ranks)?;
        write(&format!("{name}.rows"), &table.rows)?;
    }
    write("merges", &classes.merge_table())?;
    write("classes", &classes.distance_table())?;
    write("useful", &masks.useful.bytes)?;
    write("spare", &masks.spare.bytes)?;

    io::Write::write_all(&mut io::stdout(), b"cargo::rerun-if-changed=build\n")
}

//! The files that a command names, itself or through its scripts.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::tiles::Seat;

const SCRIPTS: [&str; 7] = ["py", "sh", "js", "mjs", "ts", "rb", "lua"];
const LARGEST_SCRIPT: u64 = 1 << 20;
const MOST_FILES: usize = 1000;
/// What is here serves every program, and differs from one machine to the next.
const SYSTEM_FOLDERS: [&str; 2] = ["/bin", "/usr/bin"];

/// Each file under the name that any machine would know it by.
pub(super) fn files_named_in(words: &[String]) -> BTreeMap<String, PathBuf> {
    let fill = |word: &String| Seat::ALL.map(|seat| word.replace("{seat}", &seat.to_string()));
    let filled: Vec<_> = words.iter().flat_map(fill).collect();
    let names: Vec<&str> = filled.iter().flat_map(|word| paths_in(word).chain([&**word])).collect();
    // Such as that of `env -C FOLDER`.
    let folders = names.iter().map(Path::new).filter(|path| path.is_dir());
    let folders: Vec<_> = folders.chain([Path::new("")]).collect();
    let modules = words.windows(2).filter(|pair| pair[0] == "-m");
    let modules = modules.flat_map(|pair| module_files(&pair[1], "py"));
    let wanted: Vec<_> = names.iter().map(PathBuf::from).chain(modules).collect();

    let mut unread = in_folders(&wanted, &folders);
    let mut found = BTreeMap::new();
    while let Some(path) = unread.pop()
        && found.len() < MOST_FILES
    {
        if found.insert(path.display().to_string(), path.clone()).is_none() {
            let beside = path.parent().into_iter().chain(folders.iter().copied());
            unread.extend(in_folders(&named_by_script(&path), &Vec::from_iter(beside)));
        }
    }
    let programs = names.iter().filter_map(|&name| Some((name.to_owned(), on_path(name)?)));
    let (system, own): (Vec<_>, Vec<_>) = programs
        .partition(|(_, path)| SYSTEM_FOLDERS.iter().any(|folder| path.starts_with(folder)));
    for (name, path) in own {
        found.entry(name).or_insert(path);
    }
    if found.is_empty() {
        found.extend(system);
    }
    found
}

fn paths_in(text: &str) -> impl Iterator<Item = &str> {
    let is_in_path = |letter: char| letter.is_alphanumeric() || "_-./".contains(letter);
    text.split(move |letter| !is_in_path(letter)).filter(|path| !path.is_empty())
}

/// Logs and empty files are left out, as what a program writes to.
fn in_folders(paths: &[PathBuf], folders: &[&Path]) -> Vec<PathBuf> {
    let all = paths.iter().flat_map(|path| folders.iter().map(move |folder| folder.join(path)));
    all.filter(|path| path.extension().is_none_or(|extension| extension != "log"))
        .filter(|path| path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0))
        .map(|path| path.components().filter(|part| part.as_os_str() != ".").collect())
        .collect()
}

/// The relative paths in a script, and the modules that it imports.
fn named_by_script(path: &Path) -> Vec<PathBuf> {
    let is_small = path.metadata().is_ok_and(|file| file.len() <= LARGEST_SCRIPT);
    let text = if is_small { fs::read_to_string(path).unwrap_or_default() } else { String::new() };
    let extension = path.extension().and_then(|extension| extension.to_str()).unwrap_or_default();
    if !SCRIPTS.contains(&extension) && !text.starts_with("#!") {
        return Vec::new();
    }
    // In `$HERE/bot.py` or `$(dirname $0)/bot.py`, the last part is looked for beside the script.
    let paths = paths_in(&text).filter(|path| path.contains(['.', '/'])).map(Path::new);
    let paths = paths.flat_map(|path| [path, Path::new(path.file_name().unwrap_or_default())]);
    let imports = text.lines().filter(|line| line.contains("import") || line.contains("require"));
    let modules = imports.flat_map(paths_in).flat_map(|name| module_files(name, extension));
    paths.filter(|path| path.is_relative()).map(Into::into).chain(modules).collect()
}

fn module_files(module: &str, extension: &str) -> [PathBuf; 3] {
    let stem = PathBuf::from(module.replace('.', "/").trim_start_matches('/'));
    [stem.with_extension(extension), stem.join("__init__.py"), stem.join("__main__.py")]
}

fn on_path(name: &str) -> Option<PathBuf> {
    if name.contains('/') {
        return None;
    }
    let name = format!("{name}{}", env::consts::EXE_SUFFIX);
    let folders = env::var_os("PATH")?;
    env::split_paths(&folders).map(|folder| folder.join(&name)).find(|path| path.is_file())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_python_bot_brings_its_imports_and_data_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("mine")).unwrap();
        for (name, text) in [
            ("mine/__main__.py", "from .rules import go\n# train it first\nopen('run.log')"),
            ("mine/rules.py", "import mine.rules, helper\nload('model.bin')"),
            ("helper.py", "pass"),
            ("model.bin", "1"),
            ("seat3.toml", "1"),
            ("train.py", "pass"),
            ("run.log", "1"),
        ] {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let words =
            ["run", folder.path().to_str().unwrap(), "-m", "mine", "--with=seat{seat}.toml"];
        let found = files_named_in(&words.map(String::from));
        let names = found.values().filter_map(|path| path.strip_prefix(&folder).ok());
        let expected =
            ["helper.py", "mine/__main__.py", "mine/rules.py", "model.bin", "seat3.toml"];
        assert_eq!(Vec::from_iter(names), expected.map(Path::new));
    }
}

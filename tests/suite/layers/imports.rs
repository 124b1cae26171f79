//! Which source file uses which, with re-exports followed to where a thing is defined.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

/// Each module's file, by a path such as `table/pack`.
pub struct Sources(BTreeMap<String, File>);

#[derive(Default)]
struct File {
    /// Without its comments and its tests.
    code: String,
    defined: BTreeSet<String>,
    /// Each name that a `use` brings in, or `*`, with its path.
    imports: Vec<(String, Vec<String>)>,
    /// The paths in the rest of the code.
    paths: BTreeSet<Vec<String>>,
}

/// Where a path leads: a module, or something that is defined in it.
#[derive(Clone, Copy)]
struct Place<'a> {
    module: &'a str,
    is_item: bool,
}

impl Sources {
    pub fn of_project() -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let (mut files, mut paths) = (BTreeMap::new(), vec![root.clone()]);
        while let Some(path) = paths.pop() {
            if path.is_dir() {
                paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            } else if path.extension().is_some_and(|it| it == "rs") && !path.ends_with("tests.rs") {
                let stem = path.strip_prefix(&root).unwrap().with_extension("");
                let parts = stem.iter().map(|part| part.to_str().unwrap());
                let parts: Vec<_> = parts.filter(|part| !["mod", "lib"].contains(part)).collect();
                files.insert(parts.join("/"), File::read(&fs::read_to_string(path).unwrap()));
            }
        }
        Self(files)
    }

    pub fn of<const N: usize>(files: [(&str, &str); N]) -> Self {
        Self(files.map(|(module, text)| (module.to_owned(), File::read(text))).into())
    }

    pub fn modules(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn code(&self, module: &str) -> &str {
        &self.0[module].code
    }

    pub fn imported_by<'a>(&'a self, module: &'a str) -> BTreeSet<&'a str> {
        let places = self.0[module].paths.iter().filter_map(|path| self.follow(module, path, 8));
        places.filter(|it| it.is_item && it.module != module).map(|it| it.module).collect()
    }

    /// Each set of modules that all lead to one another.
    pub fn rings(&self) -> BTreeSet<Vec<&str>> {
        let direct: BTreeMap<_, _> = self.modules().map(|it| (it, self.imported_by(it))).collect();
        let reach = |from| {
            let (mut reached, mut next) = (BTreeSet::new(), vec![from]);
            while let Some(module) = next.pop() {
                next.extend(direct[module].iter().filter(|used| reached.insert(**used)));
            }
            (from, reached)
        };
        let all: BTreeMap<_, _> = self.modules().map(reach).collect();
        let ring = |from| all[from].iter().copied().filter(|to| all[to].contains(from)).collect();
        self.modules().map(ring).filter(|ring: &Vec<_>| !ring.is_empty()).collect()
    }

    /// `hops` bounds how many imports are followed, as globs may lead in a circle.
    fn follow<'a>(&'a self, from: &'a str, path: &[String], hops: u8) -> Option<Place<'a>> {
        let start = Place { module: from, is_item: false };
        path.iter().try_fold(start, |place, name| match name.as_str() {
            _ if place.is_item => Some(place),
            "self" | "*" => Some(place),
            "crate" => Some(Place { module: "", ..place }),
            "super" => {
                Some(Place { module: place.module.rsplit_once('/').map_or("", |it| it.0), ..place })
            }
            _ => self.look_up(place.module, name, hops.checked_sub(1)?),
        })
    }

    fn look_up<'a>(&'a self, module: &'a str, name: &str, hops: u8) -> Option<Place<'a>> {
        let (file, child) = (&self.0[module], format!("{module}/{name}"));
        if let Some((module, _)) = self.0.get_key_value(child.trim_start_matches('/')) {
            return Some(Place { module, is_item: false });
        }
        if file.defined.contains(name) {
            return Some(Place { module, is_item: true });
        }
        if let Some((_, path)) = file.imports.iter().find(|(known_as, _)| known_as == name) {
            return self.follow(module, path, hops);
        }
        file.imports.iter().filter(|(known_as, _)| known_as == "*").find_map(|(_, path)| {
            let glob = self.follow(module, path, hops).filter(|place| !place.is_item)?;
            self.look_up(glob.module, name, hops.checked_sub(1)?)
        })
    }
}

impl File {
    fn read(text: &str) -> Self {
        let lines = text.lines().take_while(|line| *line != "mod tests {");
        let lines: Vec<&str> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
        let mut file = Self { code: lines.join("\n"), ..Self::default() };
        for line in lines.iter().filter(|line| !line.starts_with(' ')) {
            let kinds = ["struct", "enum", "trait", "type", "fn", "const", "static", "macro_rules"];
            let mut words = line.split(|c| !is_of_word(c)).filter(|word| !word.is_empty());
            words.find(|word| kinds.contains(word));
            file.defined.extend(words.find(|word| *word != "fn").map(str::to_owned));
        }
        let mut rest = String::new();
        let mut lines = lines.into_iter();
        while let Some(line) = lines.next() {
            let start = line.trim_start().split_once("use ");
            match start.filter(|(before, _)| before.is_empty() || is_visibility(before)) {
                Some((_, tree)) => {
                    let mut tree = tree.to_owned();
                    while !tree.contains(';') {
                        tree += lines.next().unwrap();
                    }
                    file.imports.extend(imports_in(&tree));
                }
                None => rest.extend([line, "\n"]),
            }
        }
        // A dot or a single colon stays in, so that a field or a method is taken for no item.
        let words = rest.split(|c| !is_of_word(c) && c != ':' && c != '.');
        let paths = words.map(|word| word.trim_start_matches("..").split('.').next().unwrap());
        file.paths = paths.map(|path| path.split("::").map(str::to_owned).collect()).collect();
        file
    }
}

fn is_of_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn is_visibility(text: &str) -> bool {
    text == "pub " || text.starts_with("pub(") && text.ends_with(") ")
}

/// Each leaf of a tree such as `a::{self, b::C as D};`: its name, and its whole path.
fn imports_in(tree: &str) -> Vec<(String, Vec<String>)> {
    let (mut leaves, mut prefixes) = (Vec::new(), Vec::new());
    for piece in tree.split_inclusive(['{', '}', ',', ';']) {
        let (text, mark) = piece.split_at(piece.len() - 1);
        if mark == "{" {
            prefixes.push(text.trim());
        } else if !text.trim().is_empty() {
            let (path, alias) = text.trim().split_once(" as ").unwrap_or((text.trim(), ""));
            let path = prefixes.concat() + path;
            let path: Vec<_> =
                path.split("::").filter(|it| *it != "self").map(str::to_owned).collect();
            let name = if alias.is_empty() { path.last().unwrap() } else { alias };
            leaves.push((name.to_owned(), path));
        }
        if mark == "}" {
            prefixes.pop();
        }
    }
    leaves
}

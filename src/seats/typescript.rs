//! The page's types are made from the server's. `STAKES_BLESS=1 cargo test --lib typescript`
//! writes them.

use std::{collections::BTreeSet, env, fs, path::Path};

use ts_rs::{Config, TS, TypeVisitor};

use super::{
    protocol::{Application, Envelope, Joined, Outcome, Reply},
    snapshot::{Lobby, Snapshot},
};

struct Declarations {
    config: Config,
    found: BTreeSet<String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() && self.found.insert(T::decl(&self.config)) {
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_pages_types_are_fresh() {
    let mut all =
        Declarations { config: Config::new().with_large_int("number"), found: BTreeSet::new() };
    <(Application, Envelope, Joined, Lobby, Outcome, Reply, Snapshot)>::visit_generics(&mut all);
    let heading = "// Made by src/seats/typescript.rs. Do not edit.".to_owned();
    let text = [heading].into_iter().chain(all.found).collect::<Vec<_>>().join("\n\n");
    let text: String = text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/seats/types.d.ts");
    if env::var_os("STAKES_BLESS").is_some() {
        fs::write(&path, &text).unwrap();
    }
    let committed = fs::read_to_string(path).unwrap();
    assert!(committed.lines().eq(text.lines()), "stale; run this test with STAKES_BLESS=1");
}

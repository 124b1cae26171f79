//! The names that Windows does not take for a file or a folder.

use std::{
    io,
    path::{Component, Path},
};

/// Whether Windows keeps this name for a device, which it does whatever follows a dot.
pub fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    port.is_some_and(|it| it.chars().count() == 1 && it.chars().all(char::is_numeric))
        || ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&stem.as_str())
}

/// For a path that is about to be made. Windows refuses some names obscurely, and writes to others
/// where nobody would look: `Part 1: Dust.md` is a hidden stream of an empty file, `Part 1`.
pub fn check_file_names(path: &Path) -> io::Result<()> {
    if !cfg!(windows) {
        return Ok(());
    }
    for component in path.components() {
        let Component::Normal(name) = component else { continue };
        let name = name.to_string_lossy();
        let fault = match name.chars().find(|&it| r#"<>:"|?*"#.contains(it)) {
            Some(barred) => format!("allows no {barred} in a name"),
            None if name.ends_with(['.', ' ']) => "drops a dot or a space that ends a name".into(),
            None if is_device(&name) => format!("keeps {name} for a device"),
            None => continue,
        };
        return Err(io::Error::other(format!("Windows {fault}; give another name")));
    }
    Ok(())
}

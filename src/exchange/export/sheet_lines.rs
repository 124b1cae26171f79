//! The lines of an exported sheet, which each game adds to.

#[derive(Default)]
pub struct Lines(pub(super) Vec<String>);

impl Lines {
    /// Nothing is written for an empty list.
    pub fn list(&mut self, label: &str, items: impl IntoIterator<Item = impl ToString>) {
        let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
        self.0.extend((!items.is_empty()).then(|| format!("{label}: {}", items.join(", "))));
    }
}

pub fn tagged(name: String, tags: impl IntoIterator<Item = impl ToString>) -> String {
    let tags: Vec<String> = tags.into_iter().map(|tag| tag.to_string()).collect();
    if tags.is_empty() { name } else { format!("{name} ({})", tags.join(", ")) }
}

//! A list of things to do, under some text. Sheets, the pause and "Previously" are all menus.

use std::rc::Rc;

use crossterm::event::{KeyCode, KeyEvent};

use super::{
    Editor, Hint,
    asking::Ask,
    deed::Deed,
    input::{arrows, moved, moved_while_typing, number, numbered, plain},
};
use crate::{command::fits, view::View};

#[derive(Clone, Default)]
pub struct Menu {
    pub title: String,
    pub intro: Vec<Paragraph>,
    /// A place among the listed items; with none, the first paragraph in sight.
    pub cursor: usize,
    /// With a filter, letters narrow the list and digits pick from it. Without one, each item has its own key.
    pub filter: Option<Editor>,
    /// Nothing behind it shows.
    pub covers: bool,
    pub(super) items: Vec<Item>,
    /// Keys that are in the footer and not in the list.
    pub(super) keys: Vec<Item>,
    pub(super) rebuild: Option<Rebuild>,
}

type Rebuild = Rc<dyn Fn(&View) -> Option<Menu>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Paragraph {
    Heading(String),
    Text(String),
    /// A term, and what it means.
    Entry(String, String),
}

/// A row of a list, as it is drawn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listed {
    pub key: Option<char>,
    pub section: &'static str,
    pub label: String,
    pub detail: String,
}

#[derive(Clone)]
pub(super) struct Item {
    pub listed: Listed,
    pub deed: Deed,
    /// Keys that work while the cursor is on it.
    pub also: Vec<Item>,
}

impl Menu {
    pub(super) fn new(title: impl Into<String>, items: Vec<Item>) -> Self {
        Self { title: title.into(), items, ..Self::default() }
    }

    pub(super) fn filtered(self) -> Self {
        Self { filter: Some(Editor::default()), ..self }
    }

    /// A menu that stays open after a choice and follows the view, until `build` gives nothing.
    pub(super) fn lasting(
        view: &View,
        build: impl Fn(&View) -> Option<Self> + 'static,
    ) -> Option<Self> {
        let menu = build(view)?;
        Some(Self { rebuild: Some(Rc::new(build)), ..menu })
    }

    /// False if its subject is gone.
    pub(super) fn refresh(&mut self, view: &View) -> bool {
        let Some(rebuild) = self.rebuild.clone() else { return true };
        let Some(fresh) = rebuild(view) else { return false };
        *self = Self {
            cursor: self.cursor,
            filter: self.filter.take(),
            rebuild: Some(rebuild),
            ..fresh
        };
        self.cursor = self.cursor.min(self.length().saturating_sub(1));
        true
    }

    pub fn listed(&self) -> Vec<Listed> {
        let is_numbered = self.filter.as_ref().is_some_and(Editor::is_empty);
        let listed = |(place, item): (usize, &Item)| Listed {
            key: if is_numbered { number(place) } else { item.listed.key },
            ..item.listed.clone()
        };
        self.shown().into_iter().enumerate().map(listed).collect()
    }

    pub(super) fn key(&mut self, key: KeyEvent) -> Deed {
        let step = match self.filter {
            Some(_) => moved_while_typing(self.cursor, self.length(), key),
            None => moved(self.cursor, self.length(), arrows(key)),
        };
        if let Some(place) = step {
            self.cursor = place;
            return Deed::Nothing;
        }
        let shown = self.shown();
        let typed = if key.code == KeyCode::Enter { Some('\n') } else { plain(key).as_char() };
        let here = shown.get(self.cursor).copied();
        let mut keyed =
            here.into_iter().flat_map(|it| &it.also).chain(&self.keys).chain(&self.items);
        let chosen =
            keyed.find(|it| typed.is_some() && it.listed.key == typed).or(match &self.filter {
                _ if key.code == KeyCode::Enter => here,
                Some(filter) if filter.is_empty() => {
                    numbered(key).and_then(|place| shown.get(place).copied())
                }
                _ => None,
            });
        match (chosen.map(|it| it.deed.clone()), &mut self.filter) {
            (Some(deed), _) if self.rebuild.is_some() => deed,
            (Some(deed), _) => deed.closing(),
            (None, Some(_)) if key.code == KeyCode::Enter => {
                Deed::cannot("Nothing fits that; Backspace takes it back")
            }
            (None, Some(filter)) => {
                self.cursor = if filter.key(key) { 0 } else { self.cursor };
                Deed::Nothing
            }
            (None, None) if typed == Some('q') => Deed::Close,
            (None, None) => {
                typed.map(|_| Deed::cannot("That key does nothing here; Esc goes back")).into()
            }
        }
    }

    pub(super) fn paste(&mut self, text: &str) -> Result<Deed, String> {
        self.cursor = 0;
        self.filter
            .iter_mut()
            .try_for_each(|filter| filter.insert(text, false))
            .map(|()| Deed::Nothing)
    }

    pub(super) fn hints(&self) -> Vec<Hint> {
        let shown = self.shown();
        let keyed = shown.get(self.cursor).into_iter().flat_map(|it| &it.also).chain(&self.keys);
        let mut hints: Vec<Hint> =
            keyed.filter_map(|it| Some(Hint::new(it.listed.key?, &it.listed.label))).collect();
        if !shown.is_empty() && self.keys.iter().all(|it| it.listed.key != Some('\n')) {
            hints.insert(0, Hint::new('\n', "choose"));
        }
        hints.extend(
            self.filter
                .as_ref()
                .map(|_| Hint::all([("1-9", "pick"), ("a-z", "narrow")]))
                .unwrap_or_default(),
        );
        hints.extend(Hint::all([("↑↓", if self.items.is_empty() { "scroll" } else { "move" })]));
        hints
    }

    fn length(&self) -> usize {
        if self.items.is_empty() { self.intro.len() } else { self.shown().len() }
    }

    /// Those whose label fits the filter, then those whose detail does.
    fn shown(&self) -> Vec<&Item> {
        let Some(typed) =
            self.filter.as_ref().map(|it| it.text().trim()).filter(|it| !it.is_empty())
        else {
            return self.items.iter().collect();
        };
        let (mut named, rest): (Vec<_>, Vec<_>) =
            self.items.iter().partition(|it| fits(typed, &it.listed.label));
        named.sort_by_key(|it| !it.listed.label.eq_ignore_ascii_case(typed));
        named
            .into_iter()
            .chain(rest.into_iter().filter(|it| fits(typed, &it.listed.detail)))
            .collect()
    }
}

impl Item {
    pub fn new(
        key: impl Into<Option<char>>,
        label: impl Into<String>,
        deed: impl Into<Deed>,
    ) -> Self {
        let listed = Listed { key: key.into(), label: label.into(), ..Listed::default() };
        Self { listed, deed: deed.into(), also: Vec::new() }
    }

    pub fn detail(mut self, detail: impl Into<String>) -> Self {
        self.listed.detail = detail.into();
        self
    }

    pub fn section(mut self, section: &'static str) -> Self {
        self.listed.section = section;
        self
    }

    pub fn also(self, also: Vec<Self>) -> Self {
        Self { also, ..self }
    }

    /// An item for each of these commands that the game has and the audience may use, with its first answers given.
    pub fn commands(view: &View, verbs: &[(char, &str)], given: &[&str]) -> Vec<Self> {
        let item = |&(key, verb): &(char, &str)| {
            let ask = Ask::command(view, verb)?.given(given.iter().copied());
            ask.is_allowed(view).then(|| Self::new(key, ask.title.clone(), ask))
        };
        verbs.iter().filter_map(item).collect()
    }
}

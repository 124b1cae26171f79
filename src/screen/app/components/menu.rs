//! A list of things to do, under some text. Sheets, the pause and "Previously" are all menus.

use std::rc::Rc;

use crossterm::event::{KeyCode, KeyEvent};

use crate::{
    campaign::view::View,
    command::closeness,
    screen::app::{
        component::{Component, Context, Freshness, Intent, Purpose},
        display::{Display, Hint, List, ListItem, ListLayout, Paragraph, Shape},
        editor::Editor,
        input::{moved, moved_while_typing, plain, unbound},
    },
};

#[derive(Clone, Default)]
pub(crate) struct Menu {
    pub title: String,
    pub intro: Vec<Paragraph>,
    pub items: Vec<Item>,
    /// Listed in their place once something is typed, if there are any.
    pub found: Vec<Item>,
    /// Keys that are not in the list. Those with a label are in the footer.
    pub keys: Vec<Item>,
    pub layout: ListLayout,
    pub purpose: Purpose,
    /// With a filter, letters narrow the list. Without one, each item has its own key.
    pub filter: Option<Editor>,
    /// A place among the listed items; with none, the first row of the intro that is in sight.
    pub cursor: usize,
    pub rebuild: Option<Rebuild>,
}

type Rebuild = Rc<dyn Fn(&View) -> Option<Menu>>;

#[derive(Clone)]
pub(crate) struct Item {
    pub listed: ListItem,
    pub intent: Intent,
    /// Keys that work while the cursor is on it.
    pub also: Vec<Item>,
    /// Words besides its label that a search finds it by, the likeliest first.
    pub keywords: String,
}

impl Menu {
    pub fn new(title: impl Into<String>, items: Vec<Item>) -> Self {
        Self { title: title.into(), items, ..Self::default() }
    }

    pub fn filtered(self) -> Self {
        Self { filter: Some(Editor::default()), ..self }
    }

    /// A menu that stays open after a choice and follows the view, until `build` gives nothing.
    pub fn lasting(build: impl Fn(&View) -> Option<Self> + 'static) -> Intent {
        let build: Rebuild = Rc::new(build);
        Intent::later(move |view| {
            build(view).map(|menu| Self { rebuild: Some(build.clone()), ..menu })
        })
    }

    /// Those that have every typed word: by a keyword first, then by their label or their detail.
    fn shown(&self) -> Vec<&Item> {
        let Some(typed) =
            self.filter.as_ref().map(|it| it.text().trim()).filter(|it| !it.is_empty())
        else {
            return self.items.iter().collect();
        };
        let rank = |item: &Item| {
            let texts = [&item.keywords, &item.listed.label, &item.listed.detail];
            let of_word = |word| {
                (0..)
                    .zip(texts)
                    .filter_map(|(place, text)| Some((closeness(word, text)?.max(1), place)))
                    .min()
            };
            let worst = typed
                .split_whitespace()
                .map(of_word)
                .collect::<Option<Vec<_>>>()?
                .into_iter()
                .max();
            let is_named = item.keywords.split(' ').next() == Some(typed);
            Some((item.listed.emphasis.is_faint(), !is_named, worst))
        };
        let all = if self.found.is_empty() { &self.items } else { &self.found };
        let mut ranked: Vec<_> = all.iter().filter_map(|it| Some((rank(it)?, it))).collect();
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked.into_iter().map(|(_, item)| item).collect()
    }

    fn moved(&self, key: KeyEvent) -> Option<usize> {
        let shown = self.shown();
        // On a sheet, up and down go by sections, unless a section has a row for each line.
        let starts_row = |&place: &usize| {
            let item = &shown[place].listed;
            place == 0
                || item.shape == Shape::Row
                || shown[place - 1].listed.section != item.section
        };
        match plain(key) {
            _ if self.filter.is_some() => moved_while_typing(self.cursor, shown.len(), key),
            code if shown.is_empty() => moved(self.cursor, usize::from(u16::MAX), code),
            KeyCode::Up => Some((0..self.cursor).rfind(starts_row).unwrap_or(0)),
            KeyCode::Down => {
                Some((self.cursor + 1..shown.len()).find(starts_row).unwrap_or(self.cursor))
            }
            KeyCode::Left => moved(self.cursor, shown.len(), KeyCode::Up),
            KeyCode::Right => moved(self.cursor, shown.len(), KeyCode::Down),
            code => moved(self.cursor, shown.len(), code),
        }
    }

    fn take(&self, item: &Item) -> Intent {
        if self.rebuild.is_some() { item.intent.clone() } else { item.intent.clone().closing() }
    }
}

impl Component for Menu {
    fn display(&self, _: &View) -> Display {
        Display::List(Box::new(List {
            title: self.title.clone(),
            intro: self.intro.clone(),
            top: if self.items.is_empty() { self.cursor } else { 0 },
            items: self.shown().into_iter().map(|it| it.listed.clone()).collect(),
            cursor: Some(self.cursor),
            layout: self.layout,
            editor: self.filter.clone().map(|filter| (">".to_owned(), filter)),
            ..List::default()
        }))
    }

    fn hints(&self, _: &View) -> Vec<Hint> {
        let shown = self.shown();
        let keyed = shown.get(self.cursor).into_iter().flat_map(|it| &it.also).chain(&self.keys);
        let mut hints: Vec<Hint> = keyed
            .filter(|it| !it.listed.label.is_empty())
            .filter_map(|it| Some(Hint::new(it.listed.key?, &it.listed.label)))
            .collect();
        if !shown.is_empty() && self.keys.iter().all(|it| it.listed.key != Some('\n')) {
            hints.insert(0, Hint::new('\n', "choose"));
        }
        hints.extend(self.filter.as_ref().map(|_| Hint::typing("a-z", "search")));
        let arrows = if self.layout == ListLayout::Sheet { "↑↓←→" } else { "↑↓" };
        hints.push(Hint::named(
            arrows,
            KeyCode::Down,
            if self.items.is_empty() { "scroll" } else { "move" },
        ));
        hints
    }

    fn key(&mut self, key: KeyEvent, _: &mut Context<'_>) -> Intent {
        if let Some(place) = self.moved(key) {
            self.cursor = place;
            return Intent::Nothing;
        }
        let typed = if key.code == KeyCode::Enter { Some('\n') } else { plain(key).as_char() };
        let here = self.shown().get(self.cursor).copied();
        let own = self.items.iter().filter(|_| self.filter.is_none());
        let mut keyed = here.into_iter().flat_map(|it| &it.also).chain(&self.keys).chain(own);
        let chosen = keyed
            .find(|it| typed.is_some() && it.listed.key == typed)
            .or(here.filter(|_| typed == Some('\n')));
        match (chosen.map(|it| self.take(it)), &mut self.filter, typed) {
            (Some(intent), ..) => intent,
            _ if key.code == KeyCode::Esc => Intent::Close,
            (_, Some(_), Some('\n')) => {
                Intent::refuse("Nothing fits that; Backspace takes it back")
            }
            (_, Some(filter), _) => {
                self.cursor = if filter.key(key) { 0 } else { self.cursor };
                Intent::Nothing
            }
            (_, None, typed) => {
                typed.map(|key| Intent::Refuse(unbound(key, "Esc goes back"))).into()
            }
        }
    }

    fn click(&mut self, place: usize, _: &mut Context<'_>) -> Intent {
        let intent = self.shown().get(place).map(|item| self.take(item));
        self.cursor = if intent.is_some() { place } else { self.cursor };
        intent.into()
    }

    fn paste(&mut self, text: &str, _: &View) -> Option<Intent> {
        let pasted = self.filter.as_mut()?.insert(text, false);
        self.cursor = 0;
        Some(pasted.err().map(Intent::Refuse).into())
    }

    fn is_typing(&self) -> bool {
        self.filter.is_some()
    }

    /// The cursor stays with its item, which is known by its place unless the list has grown or
    /// shrunk.
    fn refresh(&mut self, view: &View) -> Freshness {
        let Some(rebuild) = self.rebuild.clone() else { return Freshness::Same };
        let Some(fresh) = rebuild(view) else { return Freshness::Gone(self.title.clone()) };
        let before = self
            .items
            .get(self.cursor)
            .map(|it| it.listed.clone())
            .filter(|_| fresh.items.len() != self.items.len());
        let found = before.as_ref().map(|it| {
            fresh.items.iter().position(|new| {
                (&new.listed.section, &new.listed.label) == (&it.section, &it.label)
            })
        });
        let cursor =
            found.flatten().unwrap_or(self.cursor).min(fresh.items.len().saturating_sub(1));
        *self = Self { cursor, filter: self.filter.take(), rebuild: Some(rebuild), ..fresh };
        before
            .filter(|_| found == Some(None))
            .map_or(Freshness::Same, |it| Freshness::CursorMoved(it.label))
    }

    fn limit_scroll(&mut self, last_top: usize) {
        if self.items.is_empty() {
            self.cursor = self.cursor.min(last_top);
        }
    }

    fn purpose(&self) -> Purpose {
        self.purpose
    }
}

impl From<Menu> for Intent {
    fn from(menu: Menu) -> Self {
        Self::open(menu)
    }
}

impl Item {
    pub fn new(
        key: impl Into<Option<char>>,
        label: impl Into<String>,
        intent: impl Into<Intent>,
    ) -> Self {
        Self {
            listed: ListItem::new(key, label),
            intent: intent.into(),
            also: Vec::new(),
            keywords: String::new(),
        }
    }

    pub fn detail(mut self, detail: impl Into<String>) -> Self {
        self.listed.detail = detail.into();
        self
    }

    pub fn section(mut self, section: &str) -> Self {
        section.clone_into(&mut self.listed.section);
        self
    }

    pub fn found_by(self, keywords: String) -> Self {
        Self { keywords, ..self }
    }

    pub fn also(self, also: Vec<Self>) -> Self {
        Self { also, ..self }
    }
}

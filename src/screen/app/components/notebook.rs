//! The notebook's pages, narrowed by words in their titles or their text.

use crossterm::event::{KeyCode, KeyEvent};

use crate::{
    campaign::view::{View, capital, plural},
    command::closeness,
    screen::app::{
        component::{Component, Context, Freshness, Intent},
        display::{Display, Hint, List, ListItem},
        editor::Editor,
        input::moved_while_typing,
    },
    table::{Id, Page, prose},
};

/// Characters of a page's text that its row has, and how many rows are given any.
const EXCERPT: usize = 100;
const NEAR: usize = 80;

/// Before its title, in the name of a page's draft.
pub(in crate::screen::app) const PAGE: &str = "The page ";

#[derive(Clone)]
pub(in crate::screen::app) struct Notebook {
    query: Editor,
    /// Each page that fits, with the byte of its text that does.
    found: Vec<(Id, usize)>,
    /// The titles of new pages that have only a draft so far.
    unsaved: Vec<String>,
    /// Past the pages are the drafts, and then the row for a new one.
    cursor: usize,
    open: fn(Id) -> Intent,
    write: fn(&str) -> Intent,
}

impl Notebook {
    /// `write` is given what has been typed, as a new page's title.
    pub fn new(open: fn(Id) -> Intent, write: fn(&str) -> Intent) -> Self {
        Self {
            query: Editor::default(),
            found: Vec::new(),
            unsaved: Vec::new(),
            cursor: 0,
            open,
            write,
        }
    }

    /// Titles that fit come first, and with no query the live scene's pages.
    fn search(&mut self, view: &View) {
        let typed = self.query.text().trim();
        // Folding every page at each key would take too long, so the word is respelt instead.
        let spellings = |word: &str| {
            let lower = word.to_lowercase();
            let mut all = vec![capital(&lower), lower.to_uppercase(), lower];
            all.extend((!all.iter().any(|it| it == word)).then(|| word.to_owned()));
            all
        };
        let words: Vec<_> = typed.split_whitespace().map(spellings).collect();
        let in_text = |page: &Page| {
            let places = words
                .iter()
                .map(|spellings| spellings.iter().rev().find_map(|it| page.text.find(it)));
            places.collect::<Option<Vec<usize>>>().map(|it| it[0])
        };
        let rank = |page: &Page| match typed {
            "" => Some((u8::from(!view.gm_only.script.pages.contains(&page.id)), 0)),
            _ => closeness(typed, &page.title)
                .map(|it| (it, 0))
                .or_else(|| Some((9, in_text(page)?))),
        };
        let mut found: Vec<_> =
            view.gm_only.pages.iter().filter_map(|it| Some((rank(it)?, it))).collect();
        found.sort_by_key(|((rank, _), page)| (*rank, &page.section, page.id));
        self.found = found.into_iter().map(|((_, at), page)| (page.id, at)).collect();
        self.cursor = self.cursor.min(self.found.len());
    }

    fn again(&mut self, view: &View) -> Intent {
        self.cursor = 0;
        self.search(view);
        Intent::Nothing
    }
}

impl Component for Notebook {
    fn display(&self, view: &View) -> Display {
        let item = |(place, &(id, at)): (usize, &(Id, usize))| {
            let page = view.gm_only.pages.get(id)?;
            let shown = if view.story.handout(id).is_some() { " (handed out)" } else { "" };
            let is_near = place.abs_diff(self.cursor) < NEAR;
            let text = page.text.get(at..).filter(|_| is_near).unwrap_or_default();
            let excerpt = prose::readable(&text.chars().take(EXCERPT).collect::<String>());
            Some(ListItem {
                section: page.section.as_deref().unwrap_or_default().chars().take(14).collect(),
                detail: if at > 0 { format!("…{excerpt}") } else { excerpt },
                ..ListItem::new(None, format!("{}{shown}", page.title))
            })
        };
        let draft = |title| ListItem { detail: "a draft".into(), ..ListItem::new(None, title) };
        let unsaved = self.unsaved.iter().map(draft);
        let new = format!("Write a new page {}", self.query.text().trim());
        let items = self.found.iter().enumerate().filter_map(item);
        Display::List(Box::new(List {
            title: format!("The notebook: {}", plural(self.found.len(), "page", "pages")),
            items: items.chain(unsaved).chain([ListItem::new(None, new)]).collect(),
            cursor: Some(self.cursor),
            editor: Some((">".to_owned(), self.query.clone())),
            ..List::default()
        }))
    }

    fn hints(&self, _: &View) -> Vec<Hint> {
        vec![
            Hint::new('\n', "open"),
            Hint::typing("a-z", "search, or name a new page"),
            Hint::named("↑↓", KeyCode::Down, "move"),
        ]
    }

    fn key(&mut self, key: KeyEvent, context: &mut Context<'_>) -> Intent {
        match moved_while_typing(self.cursor, self.found.len() + self.unsaved.len() + 1, key) {
            Some(place) => self.cursor = place,
            None if key.code == KeyCode::Esc => return Intent::Close,
            None if key.code == KeyCode::Enter => return self.click(self.cursor, context),
            None if self.query.key(key) => return self.again(context.view),
            None => {}
        }
        Intent::Nothing
    }

    fn click(&mut self, place: usize, _: &mut Context<'_>) -> Intent {
        match self.found.get(place) {
            Some(&(page, _)) => (self.open)(page),
            None => match self.unsaved.get(place - self.found.len()) {
                Some(title) => (self.write)(title),
                None => (self.write)(self.query.text()),
            },
        }
    }

    fn paste(&mut self, text: &str, view: &View) -> Option<Intent> {
        Some(self.query.insert(text, false).map_or_else(Intent::Refuse, |()| self.again(view)))
    }

    fn is_typing(&self) -> bool {
        true
    }

    fn opened(&mut self, context: &mut Context<'_>) -> Intent {
        let titles = context.memory.drafts.names().filter_map(|name| name.strip_prefix(PAGE));
        let is_new = |title: &&str| !context.view.gm_only.pages.iter().any(|it| it.title.is(title));
        self.unsaved = titles.filter(is_new).map(str::to_owned).collect();
        self.again(context.view)
    }

    fn refresh(&mut self, view: &View) -> Freshness {
        self.unsaved.retain(|title| !view.gm_only.pages.iter().any(|it| it.title.is(title)));
        self.search(view);
        Freshness::Same
    }
}

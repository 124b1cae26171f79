//! Large letters and digits, built from block characters.

use ratatui::{style::Style, text::Span};

use crate::{
    screen::ui::{text::Lines, theme::Theme},
    table::fold,
};

const DOTS_HIGH: usize = 5;

/// Some characters, and their rows of dots with a space between one and the next.
const GLYPHS: [(&str, [&str; DOTS_HIGH]); 3] = [
    (
        "0123456789?!'-.,: ",
        [
            "### .#. ### ### #.# ### ### ### ### ### ### # # .. . . . .",
            "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# ..# # # .. . . # .",
            "#.# .#. ### .## ### ### ### ..# ### ### .## # . ## . . . .",
            "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# ... . . .. . # # .",
            "### ### ### ### ..# ### ### ..# ### ### .#. # . .. # # . .",
        ],
    ),
    (
        "abcdefghijklm",
        [
            ".#. ##. .## ##. ### ### .### #.# ### ..# #.# #.. #...#",
            "#.# #.# #.. #.# #.. #.. #... #.# .#. ..# #.# #.. ##.##",
            "### ##. #.. #.# ##. ##. #.## ### .#. ..# ##. #.. #.#.#",
            "#.# #.# #.. #.# #.. #.. #..# #.# .#. #.# #.# #.. #...#",
            "#.# ##. .## ##. ### #.. .##. #.# ### .#. #.# ### #...#",
        ],
    ),
    (
        "nopqrstuvwxyz",
        [
            "#..# .##. ##. .##. ##. .## ### #.# #.# #...# #.# #.# ###",
            "##.# #..# #.# #..# #.# #.. .#. #.# #.# #...# #.# #.# ..#",
            "#.## #..# ##. #..# ##. .#. .#. #.# #.# #.#.# .#. .#. .#.",
            "#..# #..# #.. #.#. #.# ..# .#. #.# #.# ##.## #.# .#. #..",
            "#..# .##. #.. .#.# #.# ##. .#. ### .#. #...# #.# .#. ###",
        ],
    ),
];

/// A size of type: each dot is this many columns wide, and as many half rows high.
#[derive(Clone, Copy)]
pub struct Font(usize);

impl Font {
    /// Largest first. ASCII has no half blocks, so it gets only the size that needs none.
    pub fn all(theme: Theme) -> &'static [Self] {
        if theme.ascii { &[Self(2)] } else { &[Self(3), Self(2), Self(1)] }
    }

    pub fn dot_width(self) -> usize {
        self.0
    }

    pub fn height(self) -> usize {
        (DOTS_HIGH * self.0).div_ceil(2)
    }

    /// `None` if the text is too wide, or holds a character that the font lacks.
    pub fn line(self, text: &str, style: Style, width: usize) -> Option<Lines> {
        let letters = fold(text);
        let row = |row| {
            Some(letters.chars().map(|it| dots(it, row)).collect::<Option<Vec<_>>>()?.join("."))
        };
        let rows: Vec<String> = (0..DOTS_HIGH).map(row).collect::<Option<_>>()?;
        let columns = Some(rows[0].len() * self.0).filter(|&columns| columns <= width)?;
        let lit = |x: usize, y: usize| {
            rows.get(y / self.0).is_some_and(|row| row.as_bytes()[x / self.0] == b'#')
        };
        let cell = |x, y| {
            [[' ', '▄'], ['▀', '█']][usize::from(lit(x, 2 * y))][usize::from(lit(x, 2 * y + 1))]
        };
        let cells = |y| (0..columns).map(|x| cell(x, y)).collect::<String>();
        Some((0..self.height()).map(|y| Span::styled(cells(y), style).into()).collect())
    }
}

fn dots(letter: char, row: usize) -> Option<&'static str> {
    GLYPHS.iter().find_map(|(letters, rows)| rows[row].split(' ').nth(letters.find(letter)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_glyph_is_a_rectangle_unlike_any_other() {
        let letters = GLYPHS.iter().flat_map(|(letters, _)| letters.chars());
        let mut seen = std::collections::HashSet::new();
        for letter in letters {
            let rows: Vec<_> = (0..DOTS_HIGH).map(|row| dots(letter, row).unwrap()).collect();
            assert!(rows.iter().all(|row| row.len() == rows[0].len()), "{letter} is ragged");
            assert!(seen.insert(rows), "{letter} looks like another");
        }
    }
}

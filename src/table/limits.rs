//! The stated limits, all far above real use. Input past one is refused before any work is done on
//! it.

/// Dice in one pool or one plain roll.
pub const POOL: usize = 30;
/// Sides of a plain die or a roll table's die.
pub const SIDES: u16 = 1000;
/// Plot points, the bank, unspent skill increases and the number of an item.
pub const POINTS: u32 = 999;
pub const CREDITS: u32 = 999_999;
/// How far a counter goes either side of zero.
pub const COUNT: i32 = 999_999;
/// Characters in a name.
pub const NAME: usize = 120;
/// Characters in a note or any other free text.
pub const TEXT: usize = 10_000;
/// Characters in one command.
pub const COMMAND: usize = 20_000;
pub const CHARACTERS: usize = 1000;
/// Entries of one list on a sheet, and clocks, counters, rulings or tables in a campaign.
pub const LIST: usize = 200;
/// Prepared scenes, with those that have been played.
pub const PLANS: usize = 1000;
pub const PAGES: usize = 1000;
/// Scenes that run at once.
pub const SCENES: usize = 20;
/// Extras made by one command.
pub const MOB: usize = 30;
pub const SEGMENTS: u16 = 24;
pub const BEATS: u16 = 99;
/// Draws within draws, below the table that is rolled on.
pub const DRAW_DEPTH: usize = 8;
/// Packs that one campaign uses.
pub const PACKS: usize = 20;
/// Bytes in `campaign.ron` or an imported file.
pub const FILE: u64 = 16 << 20;
/// Bytes in a picture.
pub const PICTURE: u64 = 16 << 20;
/// Bytes in one journal file.
pub const JOURNAL_FILE: u64 = 1 << 30;
/// Levels of nesting in a RON file.
pub const NESTING: usize = 64;

//! A worksheet written row by row, and the looks that its cells can have.

use rust_xlsxwriter::{
    Chart, ChartFont, Color, ConditionalFormatFormula, Format, FormatAlign, FormatBorder, Formula,
    Workbook, Worksheet, XlsxError, cell_range_absolute, row_col_to_cell,
};

use super::Notation;
use crate::formula::Unit;

pub type Written<T = ()> = Result<T, XlsxError>;

pub const ACCENT: Color = Color::RGB(0x1F4E85);
pub const GOOD: Color = Color::RGB(0x0B6B6B);
pub const BAD: Color = Color::RGB(0xB23F14);
pub const MUTED: Color = Color::RGB(0x5B6474);
pub const RULE: Color = Color::RGB(0xD5DAE3);
pub const SET_ASIDE: Color = Color::RGB(0x8A92A0);
const TINT: Color = Color::RGB(0xE8EEF6);
/// Blue on yellow is how financial models mark what may be typed over.
const INPUT_INK: Color = Color::RGB(0x0000FF);
const INPUT_FILL: Color = Color::RGB(0xFFF9DB);
/// A cell holds 32,767 UTF-16 units, and a character takes at most two.
const LONGEST_TEXT: usize = 16_000;
const TALLEST_ROW: f64 = 409.0;
const LINE_HEIGHT: f64 = 15.0;

enum Holds {
    /// Stored as text, whatever it starts with.
    Words(String),
    Number(f64),
    /// A formula, and its result for programs that do not calculate.
    Live(String, String),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Plain,
    Title,
    Verdict,
    Header,
    Topic,
    Note,
    Warning,
    Input,
    Strong,
    Total,
}

pub struct Cell {
    holds: Holds,
    unit: Option<Unit>,
    look: Look,
    name: Option<String>,
}

pub fn words(words: &str) -> Cell {
    let words = words.chars().take(LONGEST_TEXT).collect();
    Cell {
        holds: Holds::Words(words),
        unit: None,
        look: Look::Plain,
        name: None,
    }
}

pub fn note(text: &str) -> Cell {
    words(text).look(Look::Note)
}

/// `value` is as the graph holds it: a share is a fraction.
pub fn number(value: f64, unit: Unit) -> Cell {
    Cell {
        holds: Holds::Number(value),
        unit: Some(unit),
        look: Look::Plain,
        name: None,
    }
}

pub fn live(formula: impl Into<String>, value: impl Into<Option<f64>>, unit: Unit) -> Cell {
    let stored = value
        .into()
        .map_or("none".into(), |value| (value + 0.0).to_string());
    Cell {
        unit: Some(unit),
        ..live_words(formula, &stored)
    }
}

pub fn live_words(formula: impl Into<String>, stored: &str) -> Cell {
    Cell {
        holds: Holds::Live(formula.into(), stored.into()),
        unit: None,
        look: Look::Plain,
        name: None,
    }
}

impl Cell {
    pub fn look(self, look: Look) -> Self {
        Self { look, ..self }
    }

    pub fn named(self, name: impl Into<String>) -> Self {
        Self {
            name: Some(name.into()),
            ..self
        }
    }

    /// Shows nothing while `condition` holds, as it does now if `holds_now`.
    pub fn blank_if(mut self, condition: &str, holds_now: bool) -> Self {
        if let Holds::Live(formula, stored) = &mut self.holds {
            *formula = format!("IF({condition},\"\",{formula})");
            if holds_now {
                stored.clear();
            }
        }
        self
    }

    /// Set flush right, as the heading of a column of figures is.
    pub fn right(self) -> Self {
        Self {
            unit: Some(Unit::Number),
            ..self
        }
    }

    /// The words that wrap in it. A figure has none.
    fn wrapped(&self) -> &str {
        match &self.holds {
            Holds::Words(words) | Holds::Live(_, words)
                if self.unit.is_none() || self.look == Look::Header =>
            {
                words
            }
            _ => "",
        }
    }

    fn value(&self) -> f64 {
        match &self.holds {
            Holds::Number(value) => *value,
            Holds::Live(_, stored) => stored.parse().unwrap_or(0.0),
            Holds::Words(_) => 0.0,
        }
    }

    fn format(&self, notation: &Notation) -> Format {
        let mut format = Format::new().set_align(FormatAlign::VerticalCenter);
        format = match self.unit {
            Some(_) if self.look == Look::Header => format.set_align(FormatAlign::Right),
            // A figure too long for its column shrinks, where it would otherwise turn into ####.
            Some(unit) => format
                .set_align(FormatAlign::Right)
                .set_shrink()
                .set_num_format(number_format(unit, self.look, self.value(), notation)),
            None => format
                .set_align(FormatAlign::Left)
                .set_indent(1)
                .set_text_wrap(),
        };
        match self.look {
            Look::Plain => format,
            Look::Title => format.set_bold().set_font_size(16).set_font_color(ACCENT),
            Look::Verdict => format.set_bold().set_font_size(16),
            Look::Header => format
                .set_bold()
                .set_text_wrap()
                .set_font_color(Color::White)
                .set_background_color(ACCENT),
            Look::Topic => format.set_bold().set_background_color(TINT),
            Look::Note => format.set_font_color(MUTED),
            Look::Warning => format.set_bold().set_font_color(BAD),
            Look::Strong => format.set_bold(),
            Look::Total => format.set_bold().set_border_top(FormatBorder::Thin),
            Look::Input => format
                .set_font_color(INPUT_INK)
                .set_background_color(INPUT_FILL)
                .set_border(FormatBorder::Thin)
                .set_border_color(RULE),
        }
    }
}

/// The digits suit `value`. A format with conditions would follow later values too, but drops the sign of a negative one.
fn number_format(unit: Unit, look: Look, value: f64, notation: &Notation) -> String {
    let is_small = value != 0.0 && value.abs() < 0.1;
    let is_long = (value * 1e6).round() / 1e6 != value;
    let money = |digits| notation.money_format(digits);
    match (unit, look) {
        (Unit::Money, Look::Input) => money("#,##0.00"),
        (Unit::Money, _) => money("#,##0"),
        (Unit::Price, Look::Input) => money("#,##0.00##"),
        (Unit::Price, _) => money(if is_small { "#,##0.00##" } else { "#,##0.00" }),
        (Unit::Percent | Unit::Points, Look::Input) => "0.0##%".into(),
        (Unit::Percent, _) if is_small => "#,##0.0#%".into(),
        (Unit::Percent | Unit::Points, _) => "#,##0.0%".into(),
        (Unit::Number, Look::Input | Look::Note) if is_long => "#,##0.0###".into(),
        (Unit::Number, Look::Input | Look::Note) => "General".into(),
        (Unit::Number, _) => "#,##0.00??".into(),
        (Unit::Count | Unit::Months | Unit::Switch, _) => "#,##0".into(),
        (Unit::Date, _) => "yyyy-mm-dd".into(),
        (Unit::Time, _) => "yyyy-mm-dd hh:mm".into(),
    }
}

pub struct Sheet {
    pub page: Worksheet,
    /// The next row to be written, from 0.
    pub row: u32,
    widths: Vec<f64>,
    notation: Notation,
    names: Vec<(String, String)>,
}

impl Sheet {
    /// `widths` are its columns', in characters. It prints one page wide.
    pub fn new(name: &str, widths: &[f64], notation: &Notation) -> Written<Self> {
        let mut page = Worksheet::new();
        page.set_name(name)?
            .set_screen_gridlines(false)
            .set_formula_result_default("");
        page.set_print_fit_to_pages(1, 0)
            .set_margins(0.5, 0.5, 0.6, 0.7, 0.3, 0.3)
            .set_footer("&L&A&RPage &P of &N");
        for (column, width) in (0..).zip(widths) {
            page.set_column_width(column, *width)?;
        }
        Ok(Self {
            page,
            row: 0,
            widths: widths.into(),
            notation: notation.clone(),
            names: Vec::new(),
        })
    }

    /// A title, a line on what the sheet is, and a gap: three rows.
    pub fn introduce(&mut self, title: &str, about: &str) -> Written {
        self.paragraph(words(title).look(Look::Title))?;
        self.paragraph(note(about))?;
        self.row += 1;
        Ok(())
    }

    /// A cell across the columns that fit a screen.
    pub fn paragraph(&mut self, cell: Cell) -> Written {
        self.paragraph_of(1, cell)
    }

    /// A paragraph with room for at least so many lines, for words that may grow.
    pub fn paragraph_of(&mut self, least_lines: u8, cell: Cell) -> Written {
        const WIDEST: f64 = 170.0;
        let ends = self.widths.iter().scan(0.0, |end, width| {
            Some(*end + width).inspect(|next| *end = *next)
        });
        let ends: Vec<f64> = ends.take_while(|end| *end <= WIDEST).collect();
        let scale = if matches!(cell.look, Look::Title | Look::Verdict) {
            1.6
        } else {
            1.0
        };
        let lines = lines(cell.wrapped(), ends[ends.len() - 1] / scale).max(least_lines.into());
        self.page.merge_range(
            self.row,
            0,
            self.row,
            ends.len() as u16 - 1,
            "",
            &cell.format(&self.notation),
        )?;
        self.page.set_row_height(
            self.row,
            (lines * scale * LINE_HEIGHT + 2.0).min(TALLEST_ROW),
        )?;
        self.put(0, cell)?;
        self.row += 1;
        Ok(())
    }

    /// A band across the sheet.
    pub fn topic(&mut self, topic: &str) -> Written {
        let cells = (0..self.widths.len())
            .map(|column| words(if column == 0 { topic } else { "" }).look(Look::Topic));
        self.line(cells.collect::<Vec<_>>())
    }

    /// A heading that starts with `>` stands over figures.
    pub fn header(&mut self, headings: &[impl AsRef<str>]) -> Written {
        let cell = |heading: &str| {
            heading
                .strip_prefix('>')
                .map_or(words(heading), |heading| words(heading).right())
        };
        self.line(
            headings
                .iter()
                .map(|heading| cell(heading.as_ref()).look(Look::Header)),
        )
    }

    /// Keeps the rows so far, and the first column, in sight; and repeats the last row on each printed page.
    pub fn freeze(&mut self) -> Written {
        self.page
            .set_freeze_panes(self.row, 1)?
            .set_repeat_rows(self.row - 1, self.row - 1)?;
        Ok(())
    }

    pub fn line(&mut self, cells: impl IntoIterator<Item = Cell>) -> Written {
        self.fill(cells, &self.widths.clone())
    }

    fn fill(&mut self, cells: impl IntoIterator<Item = Cell>, widths: &[f64]) -> Written {
        let mut most_lines = 1.0_f64;
        for (column, cell) in (0..).zip(cells) {
            most_lines = most_lines.max(lines(cell.wrapped(), widths[usize::from(column)]));
            self.put(column, cell)?;
        }
        if most_lines > 1.0 {
            self.page
                .set_row_height(self.row, (most_lines * LINE_HEIGHT + 2.0).min(TALLEST_ROW))?;
        }
        self.row += 1;
        Ok(())
    }

    /// A line whose last cell runs on to the sheet's last column.
    pub fn wide_line<const N: usize>(&mut self, cells: [Cell; N]) -> Written {
        let (first, last) = (N as u16 - 1, self.widths.len() as u16 - 1);
        let widths = [&self.widths[..N - 1], &[self.widths[N - 1..].iter().sum()]].concat();
        self.page
            .merge_range(self.row, first, self.row, last, "", &Format::new())?;
        self.fill(cells, &widths)
    }

    fn put(&mut self, column: u16, cell: Cell) -> Written {
        let (row, format) = (self.row, cell.format(&self.notation));
        match cell.holds {
            Holds::Words(words) => self
                .page
                .write_string_with_format(row, column, words, &format)?,
            Holds::Number(value) => self
                .page
                .write_number_with_format(row, column, value, &format)?,
            Holds::Live(formula, stored) => self.page.write_formula_with_format(
                row,
                column,
                Formula::new(formula).set_result(stored),
                &format,
            )?,
        };
        if let Some(name) = cell.name {
            self.name_column(name, column, row);
        }
        Ok(())
    }

    /// Names a column's cells from `first` down to the row being written.
    pub fn name_column(&mut self, name: String, column: u16, first: u32) {
        self.names
            .push((name, cell_range_absolute(first, column, self.row, column)));
    }

    /// The address of a cell in the row being written.
    pub fn at(&self, column: u16) -> String {
        row_col_to_cell(self.row, column)
    }

    /// Inks the first `columns` cells of the row being written, while `condition` holds.
    pub fn ink_if(&mut self, columns: u16, condition: &str, ink: Color) -> Written {
        let rule = ConditionalFormatFormula::new()
            .set_rule(condition)
            .set_format(Format::new().set_font_color(ink));
        self.page
            .add_conditional_format(self.row, 0, self.row, columns - 1, &rule)?;
        Ok(())
    }

    pub fn add_to(self, workbook: &mut Workbook) -> Written {
        for (name, cells) in &self.names {
            workbook.define_name(name, &format!("={}!{cells}", self.page.name()))?;
        }
        workbook.push_worksheet(self.page);
        Ok(())
    }
}

pub fn set_title(chart: &mut Chart, title: &str) {
    chart
        .set_alt_text(title)
        .title()
        .set_name(title)
        .set_font(ChartFont::new().set_size(12).set_bold());
}

/// Excel does not fit a row's height to merged or calculated text, so it is estimated.
fn lines(text: &str, width: f64) -> f64 {
    let room = width - 1.0;
    let lines_of = |paragraph: &str| {
        let lengths = paragraph.split(' ').map(|word| word.chars().count() as f64);
        let end = lengths.fold(-1.0, |end: f64, length| {
            let line_end = (end / room).ceil() * room;
            if end > 0.0 && end + 1.0 + length > line_end {
                line_end + length
            } else {
                end + 1.0 + length
            }
        });
        (end / room).ceil().max(1.0)
    };
    text.split('\n').map(lines_of).sum()
}

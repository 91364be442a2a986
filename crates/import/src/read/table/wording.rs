//! The words by which a row calls itself a total, a tax, a payment or a profit. They only ever support a row's place and sums:
//! a customer may be called Total, and a total may be labelled in any language.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::rows::{Rows, trim};

const TOTAL: &str = "total totals subtotal subtotals grandtotal filteredtotal sum summe gesamt gesamtsumme \
    zwischensumme gesamtbetrag gesamtergebnis insgesamt totale totaal subtotaal soustotal suma summa razem итого \
    всего 合計 小計 合计 总计 합계";
const TAX: &str = "vat tax taxes gst hst pst qst mwst ust umsatzsteuer mehrwertsteuer tva iva btw moms mva alv dph ндс \
    消費税";
const PAYMENT: &str = "due payable balance paid payment payments outstanding zahlung zahlbetrag";
const PROFIT: &str = "profit margin ebitda gewinn deckungsbeitrag marge";
const VOID: [&str; 3] = ["void", "voided", "storniert"];
const ALL_MODELS: [&str; 4] = ["all", "all models", "alle", "alle modelle"];
const REDUCTIONS: [&str; 5] = ["credit", "discount", "refund", "rabatt", "gutschrift"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum TotalLabel {
    #[default]
    Absent,
    /// As in "Total October", but also in a customer's name.
    InAName,
    Alone,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Wording {
    pub total: TotalLabel,
    pub tax: bool,
    pub payment: bool,
    pub profit: bool,
}

static WORDS: LazyLock<HashMap<&str, Wording>> = LazyLock::new(|| {
    let none = Wording::default();
    let lists = [
        (
            TOTAL,
            Wording {
                total: TotalLabel::InAName,
                ..none
            },
        ),
        (TAX, Wording { tax: true, ..none }),
        (
            PROFIT,
            Wording {
                profit: true,
                ..none
            },
        ),
        (
            PAYMENT,
            Wording {
                payment: true,
                ..none
            },
        ),
    ];
    let entries =
        |(list, wording): (&'static str, Wording)| list.split(' ').map(move |word| (word, wording));
    lists.into_iter().flat_map(entries).collect()
});

impl Wording {
    pub fn of<'a>(cells: impl Iterator<Item = &'a [u8]>) -> Self {
        let mut wording = Self::default();
        let is_worded = |cell: &&[u8]| cell.iter().any(|byte| *byte > b'9');
        for cell in cells.filter(is_worded) {
            let mut text = String::from_utf8_lossy(cell).to_lowercase();
            let words = text.split(|letter: char| !letter.is_alphanumeric());
            for word in words.filter_map(|word| WORDS.get(word)) {
                wording.total = wording.total.max(word.total);
                wording.tax |= word.tax;
                wording.payment |= word.payment;
                wording.profit |= word.profit;
            }
            text.retain(char::is_alphanumeric);
            if WORDS
                .get(text.as_str())
                .is_some_and(|whole| whole.total != TotalLabel::Absent)
            {
                wording.total = TotalLabel::Alone;
            }
        }
        wording
    }
}

pub fn total_label(rows: &Rows) -> TotalLabel {
    Wording::of(rows.row.iter().map(trim)).total
}

fn is_one_of(phrases: &[&str], cell: &[u8]) -> bool {
    phrases
        .iter()
        .any(|phrase| cell.eq_ignore_ascii_case(phrase.as_bytes()))
}

pub fn says_void(cell: &[u8]) -> bool {
    is_one_of(&VOID, cell)
}

pub fn says_all_models(cell: &[u8]) -> bool {
    is_one_of(&ALL_MODELS, cell)
}

pub fn names_a_reduction(header: &str) -> bool {
    let header = header.to_ascii_lowercase();
    REDUCTIONS.iter().any(|word| header.starts_with(word))
}

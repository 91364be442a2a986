//! The words by which a row calls itself a total, a tax or a payment. They only ever support a row's place and sums:
//! a customer may be called Total, and a total may be labelled in any language.

use super::rows::{Rows, trim};

const TOTAL: &str = "total totals subtotal subtotals grandtotal filteredtotal sum summe gesamt gesamtsumme \
    zwischensumme gesamtbetrag gesamtergebnis insgesamt totale totaal subtotaal soustotal suma summa razem итого \
    всего 合計 小計 合计 总计 합계";
const TAX: &str = "vat tax taxes gst hst pst qst mwst ust umsatzsteuer mehrwertsteuer tva iva btw moms mva alv dph ндс \
    消費税";
const PAYMENT: &str = "due payable balance paid payment payments outstanding zahlung zahlbetrag";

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
}

impl Wording {
    pub fn of<'a>(cells: impl Iterator<Item = &'a [u8]>) -> Self {
        let mut wording = Self::default();
        let is_worded = |cell: &&[u8]| cell.iter().any(|byte| *byte > b'9');
        for cell in cells.filter(is_worded) {
            let text = String::from_utf8_lossy(cell).to_lowercase();
            let words: Vec<_> = text
                .split(|letter: char| !letter.is_alphanumeric())
                .collect();
            let says = |list: &str| list.split(' ').any(|word| words.contains(&word));
            let whole = words.concat();
            let label = match (TOTAL.split(' ').any(|word| word == whole), says(TOTAL)) {
                (true, _) => TotalLabel::Alone,
                (false, true) => TotalLabel::InAName,
                (false, false) => TotalLabel::Absent,
            };
            wording.total = wording.total.max(label);
            wording.tax |= says(TAX);
            wording.payment |= says(PAYMENT);
        }
        wording
    }
}

pub fn total_label(rows: &Rows) -> TotalLabel {
    Wording::of(rows.row.iter().map(trim)).total
}

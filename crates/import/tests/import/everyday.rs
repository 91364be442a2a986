//! Tables with known totals, changed in everyday ways in combination. Each gives the right figures or says that it may
//! not: never a silent wrong one.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::visit::Visit;

const CUSTOMERS: [&str; 6] = [
    "Acme",
    "Borealis",
    "Total Energies",
    "Cygnus",
    "Sum & Sons",
    "Dorado",
];

#[derive(Clone, Debug)]
struct Sale {
    day: usize,
    customer: &'static str,
    hours: u32,
    cents: u32,
}

#[derive(Clone, Debug)]
struct Habits {
    separator: &'static str,
    line_end: &'static str,
    has_title: bool,
    in_minutes: bool,
    in_thousands: bool,
    /// Whether round amounts are written without their zeros.
    drops_zeros: bool,
    amount_first: bool,
    dates_once: bool,
    remark: Option<Index>,
    subtotal: Option<&'static str>,
    total: Option<&'static str>,
    tax: Option<&'static str>,
}

fn sales() -> impl Strategy<Value = Vec<Sale>> {
    let sale = (
        select(&CUSTOMERS[..]),
        20..900u32,
        select(&[150, 200, 249][..]),
    );
    let days = prop::collection::vec(prop::collection::vec(sale, 1..4), 3..9);
    days.prop_map(|days| {
        let dated = days.into_iter().enumerate().flat_map(|(day, sales)| {
            sales.into_iter().map(move |(customer, hours, rate)| Sale {
                day,
                customer,
                hours,
                cents: hours * rate,
            })
        });
        dated.collect()
    })
}

prop_compose! {
    fn habits()(
        separator in select(&[",", ";", "\t"][..]),
        line_end in select(&["\n", "\r\n"][..]),
        switches in any::<[bool; 6]>(),
        remark in any::<Option<Index>>(),
        subtotal in prop::option::weighted(0.3, select(&["Subtotal", "Välisumma"][..])),
        total in prop::option::of(select(&["Total", "Yhteensä", "All customers", ""][..])),
        tax in prop::option::weighted(0.3, select(&["VAT 20%", "ÁFA"][..])),
    ) -> Habits {
        let [has_title, in_minutes, in_thousands, drops_zeros, amount_first, dates_once] = switches;
        Habits {
            separator, line_end, has_title, in_minutes, in_thousands, drops_zeros, amount_first, dates_once,
            remark, subtotal, total, tax,
        }
    }
}

fn sums(sales: &[Sale]) -> (u32, u32) {
    sales
        .iter()
        .fold((0, 0), |sum, sale| (sum.0 + sale.hours, sum.1 + sale.cents))
}

impl Habits {
    fn line(&self, first: [&str; 2], mut last: [String; 2], remark: &str) -> String {
        if self.amount_first {
            last.reverse();
        }
        let cells = [first[0], first[1], &last[0], &last[1]];
        format!("{}{remark}{}", cells.join(self.separator), self.line_end)
    }

    fn row(&self, first: [&str; 2], hours: Option<u32>, cents: u32, remark: &str) -> String {
        let hours = hours.map(|hours| (hours * if self.in_minutes { 60 } else { 1 }).to_string());
        let amount = match (self.in_thousands, self.drops_zeros) {
            (true, _) => format!("{:.5}", f64::from(cents) / 1e5),
            (false, true) => (f64::from(cents) / 100.0).to_string(),
            (false, false) => format!("{:.2}", f64::from(cents) / 100.0),
        };
        let mark = if self.separator == ";" { "," } else { "." };
        self.line(
            first,
            [hours.unwrap_or_default(), amount.replace('.', mark)],
            remark,
        )
    }

    /// The text, and the place in it at which each sale's last figure ends.
    fn write(&self, sales: &[Sale]) -> (String, Vec<usize>) {
        let mut text = String::new();
        if self.has_title {
            text = format!(
                "GPU sales{0}Printed 2026-11-02{1}{1}",
                self.separator, self.line_end
            );
        }
        let hours = if self.in_minutes {
            "Usage (minutes)"
        } else {
            "GPU hours"
        };
        let amount = if self.in_thousands {
            "Amount (thousands)"
        } else {
            "Amount"
        };
        text += &self.line(["Date", "Customer"], [hours.into(), amount.into()], "");
        let mut ends = Vec::new();
        for group in sales.chunk_by(|a, b| a.day == b.day) {
            for (place, sale) in group.iter().enumerate() {
                let date = format!("2026-10-{:02}", sale.day + 1);
                let date = if self.dates_once && place > 0 {
                    ""
                } else {
                    &date
                };
                let has_remark = self
                    .remark
                    .is_some_and(|at| at.index(sales.len()) == ends.len());
                let remark = format!("{0}{0}chase payment", self.separator);
                let remark = if has_remark { remark.as_str() } else { "" };
                text += &self.row([date, sale.customer], Some(sale.hours), sale.cents, remark);
                ends.push(text.len() - remark.len() - self.line_end.len());
            }
            if let Some(label) = self.subtotal {
                let (hours, cents) = sums(group);
                text += &self.row(["", label], Some(hours), cents, "");
            }
        }
        let (hours, cents) = sums(sales);
        if let Some(label) = self.total {
            text += &self.row(["", label], Some(hours), cents, "");
        }
        if let Some(label) = self.tax {
            text += &self.row(["", label], None, cents / 5, "");
            text += &self.row(["", "To pay"], None, cents + cents / 5, "");
        }
        (text, ends)
    }
}

fn is_right_or_doubted(files: &[&str], sales: &[Sale]) -> Result<(), TestCaseError> {
    let named = ["first", "second"].into_iter().zip(files);
    let visit = Visit::new()
        .and_all(named.map(|(name, text)| (name, text.as_bytes().to_vec())))
        .accept_proposals();
    // A doubt about the period does not excuse a wrong sum.
    let is_doubted = visit.warnings().iter().any(|kind| *kind != "period");
    let (hours, cents) = sums(sales);
    let wanted = [
        ("billed_gpu_hours", f64::from(hours)),
        ("revenue", f64::from(cents) / 100.0),
    ];
    let is_right = wanted.iter().all(|&(id, want)| {
        visit
            .measure(id)
            .is_some_and(|got| (got - want).abs() <= 0.01 * want)
    });
    prop_assert!(
        is_right || is_doubted || visit.screen.stage.hook() != "done",
        "{}\ngives {:?}, not {wanted:?}",
        files.join("\n----\n"),
        visit.measures()
    );
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(12), failure_persistence: None, max_shrink_iters: 100, ..ProptestConfig::default() })]

    #[test]
    fn a_whole_table_is_read_to_the_end(sales in sales(), habits in habits()) {
        let (text, _) = habits.write(&sales);
        prop_assert_eq!(crate::visit::import(&text).accept_proposals().screen.stage.hook(), "done", "{}", text);
        is_right_or_doubted(&[&text], &sales)?;
    }

    /// Nothing can show that rows are missing after a line's end, so what is right is the sum of the rows begun.
    #[test]
    fn a_table_cut_at_any_byte(sales in sales(), habits in habits(), cut in any::<Index>()) {
        let (text, ends) = habits.write(&sales);
        let cut = text.floor_char_boundary(cut.index(text.len()));
        let line_end = text[cut..].find(['\r', '\n']).map_or(text.len(), |length| cut + length);
        let reach = if text[..cut].ends_with(['\r', '\n']) { cut } else { line_end };
        is_right_or_doubted(&[&text[..cut]], &sales[..ends.partition_point(|&end| end <= reach)])?;
    }

    #[test]
    fn a_table_split_into_overlapping_files(
        sales in sales(),
        habits in [habits(), habits()],
        places in any::<[Index; 2]>(),
    ) {
        let end = 1 + places[0].index(sales.len());
        let start = places[1].index(end);
        let texts = [habits[0].write(&sales[..end]).0, habits[1].write(&sales[start..]).0];
        is_right_or_doubted(&[&texts[0], &texts[1]], &sales)?;
    }
}

//! What a provider calls its columns, and where they are in one file.

use crate::problem::excerpt;
use crate::read::number::is_blank;
use crate::read::table::header::Header;
use crate::read::table::layout::Layout;
use crate::read::table::rows::Rows;

/// In lower case, without punctuation or unit, the best first.
type Names = &'static [&'static str];

/// A table with so many of a provider's columns is its bill, and no table of the user's own.
const SIGNS_OF_A_PROVIDER: usize = 4;

pub struct Provider {
    pub format: &'static str,
    /// Its usual names for the description, the cost and the quantity, without which it cannot be read.
    pub essentials: [&'static str; 3],
    pub description: Names,
    /// Tells apart charges with one description.
    pub service: Names,
    pub billed: Names,
    /// The cost with commitments spread over their hours.
    pub effective: Names,
    /// Each quantity with its unit.
    pub quantities: &'static [(&'static str, &'static str)],
    /// How many GPUs the instance has.
    pub gpus: Names,
    pub category: Names,
    /// Categories that are tax.
    pub taxes: Names,
    /// Categories that the effective cost already holds.
    pub purchases: Names,
    /// The columns in which the words of `committed` and `spot` are looked for.
    pub pricing: Names,
    pub committed: Names,
    pub spot: Names,
    /// Filled on committed rows.
    pub commitment: Names,
    pub currency: Names,
    pub start: Names,
    pub end: Names,
    /// Together they say what was charged for.
    pub resource: Names,
    pub invoice: Names,
}

impl Provider {
    pub const NONE: Self = Self {
        format: "",
        essentials: [""; 3],
        description: &[],
        service: &[],
        billed: &[],
        effective: &[],
        quantities: &[],
        gpus: &[],
        category: &[],
        taxes: &[],
        purchases: &[],
        pricing: &[],
        committed: &[],
        spot: &[],
        commitment: &[],
        currency: &[],
        start: &[],
        end: &[],
        resource: &[],
        invoice: &[],
    };

    pub fn needs(&self, name: &str) -> bool {
        let mut quantities = self.quantities.iter();
        self.description.contains(&name) || quantities.any(|it| it.0 == name || it.1 == name)
    }

    /// The column that keeps a table from being read, if it is plainly this provider's bill.
    pub fn lacking(&self, layout: &Layout) -> Option<&'static str> {
        let headers: Vec<_> = layout.names.iter().map(|name| Header::new(name)).collect();
        let has = |names: &[&str]| {
            let is_one = |it: &Header| {
                names.contains(&it.whole.as_str()) || names.contains(&it.name.as_str())
            };
            headers.iter().any(is_one)
        };
        let (quantities, units): (Vec<_>, Vec<_>) = self.quantities.iter().copied().unzip();
        let essentials = [self.description, self.billed, &quantities];
        let others = [&units, self.effective, self.category, self.resource];
        let signs = essentials.into_iter().chain(others).filter(|it| has(it));
        let place = essentials.iter().position(|names| !has(names))?;
        (signs.count() >= SIGNS_OF_A_PROVIDER).then_some(self.essentials[place])
    }
}

pub struct Columns {
    pub provider: &'static Provider,
    description: usize,
    service: Option<usize>,
    pub billed: usize,
    pub effective: Vec<usize>,
    quantities: Vec<(usize, Option<usize>)>,
    pub gpus: Option<usize>,
    category: Option<usize>,
    pricing: Vec<usize>,
    commitment: Option<usize>,
    pub currency: Option<usize>,
    pub currency_in_header: Option<[u8; 3]>,
    pub start: Option<usize>,
    pub end: Option<usize>,
    resource: Vec<usize>,
    pub invoice: Option<usize>,
}

impl Columns {
    pub fn find(provider: &'static Provider, layout: &Layout) -> Option<Self> {
        let headers: Vec<_> = layout.names.iter().map(|name| Header::new(name)).collect();
        let named = |name: &str| {
            headers
                .iter()
                .position(|it| it.whole == name || it.name == name)
        };
        let all = |names: Names| {
            names
                .iter()
                .filter_map(|name| named(name))
                .collect::<Vec<_>>()
        };
        let first = |names: Names| all(names).first().copied();
        let quantities = provider.quantities.iter();
        let quantities =
            quantities.filter_map(|(quantity, unit)| Some((named(quantity)?, named(unit))));
        let quantities: Vec<_> = quantities.collect();
        // AWS adds columns of net cost to reports that leave them empty.
        let filled = all(provider.billed)
            .into_iter()
            .find(|&it| layout.column(it).next().is_some());
        let billed = filled
            .or(first(provider.billed))
            .filter(|_| !quantities.is_empty())?;
        Some(Self {
            provider,
            description: first(provider.description)?,
            service: first(provider.service),
            billed,
            effective: all(provider.effective),
            quantities,
            gpus: first(provider.gpus),
            category: first(provider.category),
            pricing: all(provider.pricing),
            commitment: first(provider.commitment),
            currency: first(provider.currency),
            currency_in_header: headers[billed].currency(),
            start: first(provider.start),
            end: first(provider.end),
            resource: all(provider.resource),
            invoice: first(provider.invoice),
        })
    }

    pub fn description(&self, rows: &Rows) -> Vec<u8> {
        let parts = [rows.optional(self.service), rows.cell(self.description)];
        parts.join(&b' ').trim_ascii().into()
    }

    pub fn resource<'a>(&self, rows: &'a Rows) -> Vec<&'a [u8]> {
        self.resource
            .iter()
            .map(|&column| rows.cell(column))
            .collect()
    }

    /// The cells by which a person knows a row.
    pub fn quoted(&self) -> impl Iterator<Item = usize> {
        self.start
            .into_iter()
            .chain([self.description, self.billed])
    }

    fn is_among(&self, rows: &Rows, categories: Names) -> bool {
        let category = rows.optional(self.category);
        categories
            .iter()
            .any(|it| category.eq_ignore_ascii_case(it.as_bytes()))
    }

    pub fn is_tax(&self, rows: &Rows) -> bool {
        self.is_among(rows, self.provider.taxes)
    }

    pub fn is_purchase(&self, rows: &Rows) -> bool {
        self.is_among(rows, self.provider.purchases)
    }

    fn is_priced(&self, rows: &Rows, words: Names) -> bool {
        self.pricing.iter().any(|&column| {
            let text = excerpt(rows.cell(column)).to_lowercase();
            words.iter().any(|word| text.contains(word))
        })
    }

    pub fn is_committed(&self, rows: &Rows) -> bool {
        self.is_priced(rows, self.provider.committed) || !is_blank(rows.optional(self.commitment))
    }

    pub fn is_spot(&self, rows: &Rows) -> bool {
        self.is_priced(rows, self.provider.spot)
    }

    /// The column that counts this row's hours. With no column of units, the user tells which charges are hourly.
    pub fn hours(&self, rows: &Rows) -> Option<usize> {
        let is_hours = |unit: usize| {
            let unit = excerpt(rows.cell(unit))
                .to_lowercase()
                .replace([' ', '-'], "");
            let prefixes = ["1", "gpu", "instance"].into_iter();
            let unit = prefixes.fold(unit.as_str(), |unit, word| unit.trim_start_matches(word));
            ["hours", "hour", "hrs", "h", "perhour"].contains(&unit)
        };
        let mut quantities = self.quantities.iter().copied();
        let found = quantities
            .find(|&(quantity, unit)| unit.is_none_or(is_hours) && !is_blank(rows.cell(quantity)));
        found.map(|(quantity, _)| quantity)
    }
}

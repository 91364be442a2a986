//! One period's groups, and the terms on which they are charged.

use std::collections::BTreeMap;

use model::catalogue::Catalogue;
use serde::{Deserialize, Serialize};

use crate::{
    Books, Cost, CostSource, Fleet, GpuType, Group, Grouping, Idle, Loss, Period, RentSource,
    Setting, Usage, Warning,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Charges {
    pub by: Grouping,
    pub files: String,
    /// Its hours have gone to `groups`.
    pub period: Period,
    pub currency: String,
    pub cost: Option<Cost>,
    /// From 0 to 1.
    pub subsidy: f64,
    pub policy: Policy,
    pub fleet_size: Option<f64>,
    pub types: Vec<GpuType>,
    /// The largest first, and hours with no group last. A new name never moves one.
    pub groups: Vec<Group>,
    pub loss: Option<Loss>,
    pub hours_read: f64,
    /// All hours read that are not the groups', by reason.
    pub left_out: Vec<(String, f64)>,
    pub rows: Vec<(String, f64)>,
    pub warnings: Vec<Warning>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Policy {
    /// The groups share the cost of idle hours.
    Shared,
    /// The centre keeps it.
    Centre,
    /// A rate that was set beforehand. The centre is left with the difference.
    Fixed(f64),
}

impl Charges {
    pub fn new(
        usage: &Usage,
        period: &Period,
        books: &Books,
        fleet: &Fleet,
        catalogue: &Catalogue,
    ) -> Self {
        let types = GpuType::all(period, books, fleet, catalogue);
        let cost = Cost::of(period, books, fleet);
        let others = usage
            .periods
            .iter()
            .filter(|other| other.month != period.month);
        let of_other_months = others.map(|other| {
            (
                format!("Held in {}", other.month.name()),
                other.held_hours(),
            )
        });
        let left_out = of_other_months.chain(usage.left_out.iter().cloned());
        let mut warnings = [&usage.warnings[..], &period.warnings].concat();
        if cost.is_some_and(|cost| cost.source == CostSource::TypedForAnotherPeriod) {
            warnings.push(Warning::new("The cost was typed while the files covered more or less of this month than they now do."));
        }
        let seen: f64 = period.cards.iter().map(|(_, count)| count).sum();
        let mut charges = Self {
            by: usage.by.clone(),
            files: usage.files.clone(),
            period: Period {
                held: Vec::new(),
                ..period.clone()
            },
            currency: books.currency_beside(fleet).into(),
            cost,
            subsidy: books.subsidy.unwrap_or(0.0) / 100.0,
            policy: match (books.charge_rate, books.idle) {
                (Some(rate), _) => Policy::Fixed(rate),
                (None, Idle::Shared) => Policy::Shared,
                (None, Idle::Centre) => Policy::Centre,
            },
            fleet_size: books
                .fleet_size
                .or((seen > 0.0).then_some(seen))
                .or(usage.fleet_size)
                .or(fleet.gpus),
            groups: groups(period, &types, |name| {
                books.name_of(&usage.by.id, name).into()
            }),
            types,
            loss: usage.loss,
            hours_read: usage.hours_read,
            left_out: left_out.filter(|(_, hours)| *hours > 0.0).collect(),
            rows: usage.rows.clone(),
            warnings,
        };
        charges.warnings.extend(charges.about_uncounted_gpus());
        charges
    }

    pub fn total(&self, of: impl Fn(&Group) -> f64) -> f64 {
        self.groups.iter().fold(0.0, |sum, group| sum + of(group))
    }

    /// Whether the fleet's size alone is too little to weigh the hours that were paid for.
    pub fn needs_counts(&self) -> bool {
        self.types
            .windows(2)
            .any(|pair| pair[0].weight != pair[1].weight)
    }

    /// The sum of the types' counts, if all are known and their weights differ.
    pub fn counted_gpus(&self) -> Option<f64> {
        let counts = self.types.iter().map(|it| it.count);
        counts.sum::<Option<f64>>().filter(|_| self.needs_counts())
    }

    /// The fleet's size less those.
    pub fn uncounted_gpus(&self) -> Option<f64> {
        Some(self.fleet_size? - self.counted_gpus()?)
    }

    /// The rest may be of a type that nobody held, or a count may be mistyped.
    fn about_uncounted_gpus(&self) -> Option<Warning> {
        let rest = self
            .uncounted_gpus()
            .filter(|rest| *rest > 0.0 && self.policy == Policy::Centre)?;
        Some(Warning::new(format!(
            "The GPUs by type add up to {}, not the fleet’s {}. The other {rest} count at a weight of 1.",
            self.counted_gpus()?,
            self.fleet_size?
        )))
    }

    /// Whether any hour counts for more or less than one.
    pub fn is_weighted(&self) -> bool {
        self.types.iter().any(|it| it.weight != 1.0)
    }

    /// What the same hours would cost to rent.
    pub fn rent_of(&self, group: &Group) -> Option<f64> {
        let of_type =
            |&(place, hours): &(usize, f64)| Some(hours * self.types[place].rent.as_ref()?.rate);
        group.by_type.iter().map(of_type).sum()
    }

    /// Nothing, if any group's is unknown.
    pub fn total_rent(&self) -> Option<f64> {
        self.groups.iter().map(|group| self.rent_of(group)).sum()
    }

    pub fn has_catalogue_rents(&self) -> bool {
        let mut rents = self.types.iter().flat_map(|it| &it.rent);
        rents.any(|rent| rent.source == RentSource::Catalogue)
    }

    /// Each type's purchase price over that of the most used. Nothing, unless the catalogue has them all.
    pub fn weights_by_price(&self) -> Option<Vec<(Setting, f64)>> {
        let price = |gpu_type: &GpuType| gpu_type.listed.as_ref().map(|(_, price)| *price);
        let base = price(self.types.first()?)?;
        let weigh = |gpu_type: &GpuType| {
            let setting = Setting::Weight(gpu_type.name.clone());
            let weight = (100.0 * price(gpu_type)? / base).round() / 100.0;
            let weight = setting.input().check(weight).ok()?;
            Some((setting, weight))
        };
        self.types.iter().map(weigh).collect()
    }

    pub fn has_real_rents(&self) -> bool {
        self.types.iter().all(GpuType::has_a_real_rent)
    }
}

fn groups(period: &Period, types: &[GpuType], name_of: impl Fn(&str) -> String) -> Vec<Group> {
    let mut by_name = BTreeMap::<String, Group>::new();
    for held in &period.held {
        let group = by_name.entry(name_of(&held.group)).or_default();
        let place = types
            .iter()
            .position(|it| it.name == held.gpu_type)
            .expect("each type is listed");
        match group.by_type.iter_mut().find(|(other, _)| *other == place) {
            Some((_, hours)) => *hours += held.hours,
            None => group.by_type.push((place, held.hours)),
        }
        if !group.members.contains(&held.group) {
            group.members.push(held.group.clone());
        }
        group.hours += held.hours;
        group.weighted += held.hours * types[place].weight;
        group.lost += held.lost;
    }
    let mut groups: Vec<_> = by_name
        .into_iter()
        .map(|(name, group)| Group { name, ..group })
        .collect();
    groups.sort_by(|a, b| {
        let is_nameless = |group: &Group| group.members == [""];
        let by_size = b.hours.total_cmp(&a.hours);
        is_nameless(a)
            .cmp(&is_nameless(b))
            .then(by_size)
            .then_with(|| a.members.cmp(&b.members))
    });
    groups
}

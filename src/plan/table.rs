//! The batches or the contracts, as a small spreadsheet. On a phone each row folds into a card.

use calculators::plan::PLAN;
use calculators::plan::editing::Table;
use calculators::plan::paste::is_a_table;
use document::{Action, Control};
use formula::Text;
use leptos::ev::{ClipboardEvent, KeyboardEvent};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};

use super::cell::{Cell, unit};
use super::revision::{revise, sheet};
use crate::app::{App, use_app};
use crate::browser::{find, focus, handover};
use crate::controls::{Button, OwnForm, Warnings};
use crate::inputs::{Menu, notation};
use crate::open::use_open;
use crate::report::written;

/// What a table's rows share.
#[derive(Clone, Copy)]
struct Rows {
    table: Table,
    count: Memo<usize>,
    /// On a phone, the row that is unfolded.
    unfolded: RwSignal<Option<usize>>,
    /// On what the last paste left out.
    notices: RwSignal<Vec<Text>>,
}

/// The names of a row's fields, in the order of its columns.
fn fields(table: Table, index: usize) -> Vec<String> {
    let cells = table
        .cells(index)
        .into_iter()
        .map(|input| PLAN.1.model[input].id.into());
    [[table.row(index).id, "_name"].concat()]
        .into_iter()
        .chain(cells)
        .collect()
}

fn go_to(field: &str) {
    if let Some(field) = find(&format!("input[name={field}]")) {
        _ = field.focus();
        field.unchecked_ref::<HtmlInputElement>().select();
    }
}

impl Rows {
    fn is_full(self) -> Signal<bool> {
        Signal::derive(move || self.count.get() == self.table.most())
    }

    /// Unfolds a new row, and goes to its name once it is drawn.
    fn show(self, index: Option<usize>) {
        self.unfolded.set(index);
        request_animation_frame(move || {
            index
                .into_iter()
                .for_each(|index| go_to(&fields(self.table, index)[0]))
        });
    }

    /// A row that a fault has unfolded stays so once that is mended.
    fn keep_unfolded(self, index: usize) {
        if self.unfolded.get_untracked() != Some(index) {
            self.unfolded.set(Some(index));
        }
    }

    fn column_of(self, index: usize, field: Element) -> Option<usize> {
        let name = field.get_attribute("name")?;
        fields(self.table, index)
            .iter()
            .position(|known| *known == name)
    }

    fn paste(self, app: App, index: usize, event: &ClipboardEvent) -> Option<()> {
        let pasted = event.clipboard_data()?.get_data("text/plain").ok();
        let pasted = pasted.filter(|pasted| is_a_table(pasted))?;
        let column = self.column_of(index, event_target(event))?;
        event.prevent_default();
        let notices = revise(app, "Pasted", |sheet| {
            sheet.paste(self.table, (index, column), &pasted)
        });
        self.notices.set(notices);
        Some(())
    }

    /// Enter and the arrows move up and down a column.
    fn follow_a_key(self, index: usize, event: &KeyboardEvent) -> Option<()> {
        let next = match (event.key().as_str(), event.shift_key()) {
            ("ArrowDown", false) | ("Enter", false) => index + 1,
            ("ArrowUp", false) | ("Enter", true) => index.checked_sub(1)?,
            _ => return None,
        };
        let column = self
            .column_of(index, event_target(event))
            .filter(|_| next < self.count.get())?;
        event.prevent_default();
        go_to(&fields(self.table, next)[column]);
        Some(())
    }
}

#[component]
pub fn RowsTable(table: Table, #[prop(optional)] children: Option<Children>) -> impl IntoView {
    let (app, scenario, model) = (use_app(), use_open().later.scenario, &PLAN.1.model);
    let rows = Rows {
        table,
        count: Memo::new(move |_| table.rows_in(&scenario.read())),
        unfolded: RwSignal::default(),
        notices: RwSignal::default(),
    };
    let (count, id) = (Cell::new(&model[table.count()]), model[table.count()].id);
    let (add_label, bands): (_, &[_]) = match table {
        Table::Batches => ("Add a batch", &["Hardware", "Sold on demand", "Loan"]),
        Table::Contracts => ("Add a contract", &[]),
    };
    let heading = |input| {
        let input = &model[input];
        view! { <span>{model.heading(input.label, input.row)} <small>{unit(input)}</small></span> }
    };
    let row = move |index: usize| {
        let is_in_use = Memo::new(move |_| index < rows.count.get());
        move || {
            is_in_use
                .get()
                .then(|| view! { <OwnForm><Row rows index /></OwnForm> })
        }
    };
    let add = move || rows.show(revise(app, "Row added", |sheet| sheet.add(table)));
    let copy = move || {
        let sheet = sheet(app);
        let copied = sheet.copied(table, |input| {
            locale::write_for_field(&model[input], sheet.scenario[input].value)
        });
        handover::copy(app, copied, "Copied, ready for a spreadsheet");
    };
    let hint = move || match (table, rows.count.get()) {
        (Table::Batches, _) => {
            "Type in a cell, or paste rows from a spreadsheet into it. Figures in italics are examples."
        }
        (Table::Contracts, 0) => "With no contract, every GPU is sold on demand.",
        (Table::Contracts, _) => {
            "A contract pays for every hour. Its batch’s other GPUs are sold on demand."
        }
    };
    view! {
        <section class=format!("rows {id}") aria-label=count.heading()>
            <div class="row tools">
                {count.field()}
                <Button label=add_label hook="add-row" class="button small" disabled=rows.is_full() on_press=add />
                <Button label="Copy as a table" hook="copy-table" class="link" on_press=copy />
                {children.map(|children| children())}
            </div>
            {count.message()}
            <div class="grid" hidden=move || rows.count.get() == 0>
                <div class="bands" aria-hidden="true">{bands.iter().map(|band| view! { <span>{*band}</span> }).collect_view()}</div>
                <div class="headings" aria-hidden="true">
                    <span>"Name"</span>
                    {table.cells(0).into_iter().map(heading).collect_view()}
                </div>
                {(0..table.most()).map(row).collect_view()}
            </div>
            <Warnings notices=rows.notices />
            <p class="help hint">{hint}</p>
        </section>
    }
    .into_any()
}

#[component]
fn Row(rows: Rows, index: usize) -> impl IntoView {
    let (app, later, table) = (use_app(), use_open().later, rows.table);
    let row = table.row(index);
    let cells = Vec::from_iter(
        table
            .cells(index)
            .into_iter()
            .map(|input| Cell::new(&PLAN.1.model[input])),
    );
    let faults = Vec::from_iter(cells.iter().map(|cell| cell.fault));
    // A faulty cell must not be folded out of sight.
    let is_unfolded = Memo::new(move |_| {
        rows.unfolded.get() == Some(index) || faults.iter().any(|fault| fault.read().is_some())
    });
    let name = Memo::new(move |_| later.scenario.read().row_name(row.handle).to_owned());
    let rename = move |event| {
        app.dispatch(Action::Type(
            Control::RowName(row.handle),
            event_target_value(&event),
            notation(app),
        ))
    };
    let settle = Callback::new(move |()| app.dispatch(Action::Settle));
    let summary = Memo::new(move |_| table.summary(&later.scenario.read(), index));
    let has_a_menu = move || table == Table::Batches && app.catalogue.read().is_some();

    let copy = move || rows.show(revise(app, "Row copied", |sheet| sheet.copy(table, index)));
    let remove = move || {
        let status = match table {
            Table::Batches => "Removed, with any contracts on it",
            Table::Contracts => "Removed",
        };
        focus(&format!(
            ".{} [data-action=copy-table]",
            PLAN.1.model[table.count()].id
        ));
        rows.unfolded.set(None);
        revise(app, status, |sheet| sheet.remove(table, index));
    };
    let must_stay = Signal::derive(move || table == Table::Batches && rows.count.get() == 1);
    view! {
        <div
            class=move || if is_unfolded.get() { "entry unfolded" } else { "entry" }
            role="group"
            aria-label=row.label
            on:paste=move |event| _ = rows.paste(app, index, &event)
            on:keydown=move |event| _ = rows.follow_a_key(index, &event)
            on:input=move |_| rows.keep_unfolded(index)
        >
            <div class="name">
                <b aria-hidden="true">{row.number.to_string()}</b>
                <input
                    type="text"
                    name=fields(table, index).swap_remove(0)
                    aria-label=[row.label, ": Name"].concat()
                    placeholder=row.label
                    autocomplete="off"
                    prop:value=move || name.get()
                    on:input=rename
                    on:blur=move |_| _ = settle.try_run(())
                />
                {move || has_a_menu().then(|| view! { <Menu choice=&PLAN.1.choices[index] /> })}
            </div>
            <button
                type="button"
                class="unfold"
                aria-expanded=move || if is_unfolded.get() { "true" } else { "false" }
                on:click=move |_| rows.unfolded.set((!is_unfolded.get()).then_some(index))
            >
                {move || written(&summary.read())}
            </button>
            {cells.iter().map(Cell::with_message).collect_view()}
            <div class="row-actions">
                <Button label="Copy" described=["Copy ", row.label].concat() hook="copy-row" class="link" is_single=true disabled=rows.is_full() on_press=copy />
                <Button label="Remove" described=["Remove ", row.label].concat() hook="remove-row" class="link" is_single=true disabled=must_stay on_press=remove />
            </div>
        </div>
    }
    .into_any()
}

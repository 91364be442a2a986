//! The first drawing of a page is the slowest, since its code has not yet run. It is done in short turns, so that
//! a slow phone stays able to scroll, and out of sight until the answer is whole.

use std::mem::ManuallyDrop;

use any_spawner::Executor;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "web/paint.js")]
extern "C" {
    async fn pause();
}

#[derive(Clone, Copy)]
struct Waiting {
    has_come: RwSignal<bool>,
    once_shown: bool,
}

/// What waits for its turn, or none once the first drawing is over. It is a context.
#[derive(Clone, Copy)]
struct Queue(StoredValue<Option<Vec<Waiting>>>);

impl Queue {
    /// Gives each piece its turn, and then the pieces inside it, so that the page grows downwards.
    async fn take_turns(self, is_shown: bool) {
        let mut stack = Vec::new();
        let mut passed_over = Vec::new();
        loop {
            pause().await;
            stack.extend(
                self.0
                    .write_value()
                    .iter_mut()
                    .flat_map(|new| new.drain(..).rev()),
            );
            while let Some(later) = stack.pop_if(|it| it.once_shown && !is_shown) {
                passed_over.push(later);
            }
            match stack.pop() {
                // The user may have moved on.
                Some(next) => _ = next.has_come.try_set(true),
                None => return self.0.set_value((!is_shown).then_some(passed_over)),
            }
        }
    }
}

/// Puts `draw` in the place of the page's static content, with the contexts that `prepare` provides.
pub async fn mount(prepare: impl FnOnce(), draw: impl FnOnce() -> AnyView + 'static) {
    let old = document()
        .get_element_by_id("app")
        .expect("index.html has it");
    let new = old.clone_node().expect("an element can be cloned");
    // Mounting would start the executor and make the owner, but `prepare` needs both a turn earlier.
    _ = Executor::init_wasm_bindgen();
    let owner = ManuallyDrop::new(Owner::new());
    let queue = Queue(StoredValue::new(Some(Vec::new())));
    pause().await;
    owner.with(prepare);
    pause().await;
    owner.with(|| {
        provide_context(queue);
        mount_to(new.clone().unchecked_into(), draw).forget();
    });
    queue.take_turns(false).await;
    _ = old.replace_with_with_node_1(&new);
    spawn_local(queue.take_turns(true));
}

/// A piece of the first drawing. Later, it is drawn at once.
#[component]
pub fn InTurn(
    /// For what the first screen can do without, or what needs its place on the screen.
    #[prop(optional)]
    once_shown: bool,
    children: ChildrenFn,
) -> impl IntoView {
    let Queue(queue) = expect_context();
    let has_come = RwSignal::new(queue.read_value().is_none());
    if let Some(queue) = &mut *queue.write_value() {
        queue.push(Waiting {
            has_come,
            once_shown,
        });
    }
    (move || has_come.get().then(|| untrack(&*children))).into_any()
}

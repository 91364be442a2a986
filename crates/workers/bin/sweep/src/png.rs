//! A map as a picture that stands alone: with its title, axes, legend, line and the user's point.

use std::f64::consts::{FRAC_PI_2, TAU};

use formula::Text;
use model::report::Axis;
use model::scenario::{Currency, Scenario};
use sweep::contour::PATH_SIDE;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, ImageData, OffscreenCanvas, OffscreenCanvasRenderingContext2d as Context, Path2d,
};
use workers::sweep::{Drawn, Label};

/// The square that the cells fill, and the room around it, in pixels.
const SIDE: f64 = 1024.0;
const LEFT: f64 = 190.0;
const TOP: f64 = 150.0;
const RIGHT: f64 = 250.0;
const BOTTOM: f64 = 170.0;
const MARGIN: f64 = 40.0;
const SWATCH: f64 = 36.0;

const INK: &str = "#1a2233";
const PAPER: &str = "#ffffff";
const NO_RESULT: &str = "#c9ced6";

pub async fn paint(drawn: &Drawn, cells: &ImageData, scenario: &Scenario) -> Result<Blob, JsValue> {
    let (canvas, context) = new_canvas(LEFT + SIDE + RIGHT, TOP + SIDE + BOTTOM)?;
    let pen = Pen {
        context,
        currency: scenario.currency.clone(),
    };
    pen.fill(PAPER, [0.0, 0.0, LEFT + SIDE + RIGHT, TOP + SIDE + BOTTOM]);
    pen.set_type("bold 32px", "left");
    pen.write(&drawn.title, MARGIN, 54.0)?;
    pen.set_type("24px", "left");
    pen.write(
        &[scenario.calculator.question, " Colour: ", &drawn.shown]
            .concat()
            .as_str()
            .into(),
        MARGIN,
        100.0,
    )?;
    pen.write(&drawn.caveat, MARGIN, TOP + SIDE + BOTTOM - MARGIN)?;
    pen.cells(drawn, cells)?;
    pen.axes(&drawn.x.1, &drawn.y.1)?;
    pen.legend(drawn)?;
    pen.marks(drawn)?;
    Ok(JsFuture::from(canvas.convert_to_blob()?)
        .await?
        .unchecked_into())
}

fn new_canvas(width: f64, height: f64) -> Result<(OffscreenCanvas, Context), JsValue> {
    let canvas = OffscreenCanvas::new(width as u32, height as u32)?;
    let context = canvas
        .get_context("2d")?
        .ok_or(JsValue::NULL)?
        .unchecked_into();
    Ok((canvas, context))
}

/// The pixel that is so many % across and up the map.
fn place(across: f64, up: f64) -> (f64, f64) {
    (
        LEFT + SIDE * across / 100.0,
        TOP + SIDE * (1.0 - up / 100.0),
    )
}

struct Pen {
    context: Context,
    currency: Currency,
}

impl Pen {
    fn fill(&self, colour: &str, [x, y, width, height]: [f64; 4]) {
        self.context.set_fill_style_str(colour);
        self.context.fill_rect(x, y, width, height);
    }

    fn set_type(&self, size: &str, align: &str) {
        self.context
            .set_font(&[size, " system-ui, sans-serif"].concat());
        self.context.set_text_align(align);
        self.context.set_text_baseline("middle");
    }

    /// Words have a halo, so that they can be read on any colour.
    fn write(&self, text: &Text, x: f64, y: f64) -> Result<(), JsValue> {
        let words = locale::write(text, &self.currency);
        let widest = LEFT + SIDE + RIGHT - 2.0 * MARGIN;
        self.context.set_stroke_style_str(PAPER);
        self.context.set_line_join("round");
        self.context.set_line_width(7.0);
        self.context
            .stroke_text_with_max_width(&words, x, y, widest)?;
        self.context.set_fill_style_str(INK);
        self.context.fill_text_with_max_width(&words, x, y, widest)
    }

    fn cells(&self, drawn: &Drawn, image: &ImageData) -> Result<(), JsValue> {
        let (cells, cells_context) = new_canvas(drawn.side.into(), drawn.side.into())?;
        cells_context.put_image_data(image, 0.0, 0.0)?;
        self.fill(NO_RESULT, [LEFT, TOP, SIDE, SIDE]);
        let context = &self.context;
        context.set_image_smoothing_enabled(false);
        context.draw_image_with_offscreen_canvas_and_dw_and_dh(&cells, LEFT, TOP, SIDE, SIDE)?;

        let scale = SIDE / PATH_SIDE;
        context.set_transform(scale, 0.0, 0.0, scale, LEFT, TOP)?;
        context.set_stroke_style_str(INK);
        context.set_line_cap("round");
        context.set_line_width(4.0 / scale);
        context.stroke_with_path(&Path2d::new_with_path_string(&drawn.line)?);
        context.reset_transform()
    }

    fn axes(&self, x: &Axis, y: &Axis) -> Result<(), JsValue> {
        self.set_type("24px", "center");
        for at in x.ticks() {
            let (across, foot) = place(x.position(at), 0.0);
            self.fill(INK, [across - 1.0, foot, 2.0, 10.0]);
            self.write(&x.tick(at), across, foot + 32.0)?;
        }
        self.write(
            &x.label.as_str().into(),
            LEFT + SIDE / 2.0,
            TOP + SIDE + 78.0,
        )?;
        self.context.rotate(-FRAC_PI_2)?;
        self.write(&y.label.as_str().into(), -(TOP + SIDE / 2.0), MARGIN)?;
        self.context.reset_transform()?;
        self.set_type("24px", "right");
        for at in y.ticks() {
            let (edge, up) = place(0.0, y.position(at));
            self.fill(INK, [edge - 10.0, up - 1.0, 10.0, 2.0]);
            self.write(&y.tick(at), edge - 18.0, up)?;
        }
        Ok(())
    }

    fn legend(&self, drawn: &Drawn) -> Result<(), JsValue> {
        let (x, height) = (LEFT + SIDE + MARGIN, 2.0 * SWATCH);
        self.set_type("24px", "left");
        for (index, (colour, end)) in drawn.legend.iter().rev().enumerate() {
            let top = TOP + index as f64 * height;
            self.fill(colour, [x, top, SWATCH, height]);
            self.write(end, x + SWATCH + 12.0, top)?;
        }
        if drawn.has_none {
            self.fill(NO_RESULT, [x, TOP + SIDE - SWATCH, SWATCH, SWATCH]);
            self.write(
                &"No result".into(),
                x + SWATCH + 12.0,
                TOP + SIDE - SWATCH / 2.0,
            )?;
        }
        Ok(())
    }

    fn marks(&self, drawn: &Drawn) -> Result<(), JsValue> {
        self.set_type("bold 26px", "center");
        for Label { text, across, up } in &drawn.labels {
            let (x, y) = place(*across, *up);
            self.write(text, x, y)?;
        }
        let Some(Label { text, across, up }) = &drawn.you else {
            return Ok(());
        };
        let (x, y) = place(*across, *up);
        self.write(text, x, y - 32.0)?;
        self.context.begin_path();
        self.context.arc(x, y, 10.0, 0.0, TAU)?;
        self.context.stroke();
        self.context.fill();
        Ok(())
    }
}

//! The macros behind `formula::text!` and `formula::say!`.
//!
//! They read a template as `format!` does, so a gap that names nothing, or that has no argument,
//! does not compile.

use proc_macro::TokenStream;
use proc_macro2::TokenStream as Tokens;
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Error, Expr, LitStr, Result, Token};

/// A `Text` from a template.
///
/// `{}` takes the next argument, and `{name}` or `{name.field}` takes what is in scope. A pair of
/// `*` marks strong words. A gap is filled with a `Text` or a string.
#[proc_macro]
pub fn text(input: TokenStream) -> TokenStream {
    expand(input, |input| {
        let (template, gaps) = template_and_gaps(input)?;
        Ok(quote!(::formula::text::fill(#template, &[#(&#gaps),*])))
    })
}

/// As [`text!`], with an evaluation first. A gap may then also be the handle of an input or a
/// step, which gives its figure, and `{|handle|}` gives that figure without its sign.
#[proc_macro]
pub fn say(input: TokenStream) -> TokenStream {
    expand(input, |input| {
        let evaluation: Expr = input.parse()?;
        input.parse::<Token![,]>()?;
        let (template, gaps) = template_and_gaps(input)?;
        Ok(quote!(#evaluation.fill(#template, &[#(&#gaps),*])))
    })
}

fn expand(input: TokenStream, parse: fn(ParseStream) -> Result<Tokens>) -> TokenStream {
    let expansion = parse.parse(input);
    expansion.unwrap_or_else(Error::into_compile_error).into()
}

/// The template with each gap written `{}`, and the expression that fills each.
fn template_and_gaps(input: ParseStream) -> Result<(String, Vec<Tokens>)> {
    let literal: LitStr = input.parse()?;
    input.parse::<Option<Token![,]>>()?;
    let mut arguments = Punctuated::<Expr, Token![,]>::parse_terminated(input)?.into_iter();
    let refuse = |why| Error::new(literal.span(), why);

    let written = literal.value();
    if written.matches('*').count() % 2 == 1 {
        return Err(refuse("a `*` starts strong words that none ends"));
    }
    let (mut template, mut gaps, mut rest) = (String::new(), Vec::new(), written.as_str());
    while let Some((words, from_gap)) = rest.split_once('{') {
        let (name, after) = from_gap
            .split_once('}')
            .ok_or_else(|| refuse("a gap is never closed"))?;
        gaps.push(match name {
            "" => {
                let argument = arguments.next();
                let argument = argument.ok_or_else(|| refuse("nothing fills a gap"))?;
                quote!((#argument))
            }
            _ => named_gap(name, &literal)?,
        });
        template.extend([words, "{}"]);
        rest = after;
    }
    match arguments.next() {
        Some(spare) => Err(Error::new_spanned(spare, "no gap takes this argument")),
        None => Ok((template + rest, gaps)),
    }
}

fn named_gap(name: &str, literal: &LitStr) -> Result<Tokens> {
    let inner = name.trim_matches('|');
    // With the literal's span, the name is looked up where the macro was called.
    let value: Expr = LitStr::new(inner, literal.span()).parse()?;
    Ok(if inner == name {
        quote!(#value)
    } else {
        quote!(::formula::gaps::Magnitude((#value).into()))
    })
}

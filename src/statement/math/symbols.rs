//! The symbols of `amsmath` and `amssymb`: their commands, characters and spacing classes.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Ordinary,
    Operator,
    Binary,
    Relation,
    Open,
    Close,
    Punctuation,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Symbol {
    pub glyph: char,
    pub class: Class,
    /// Without its backslash; `None` for a character that TeX takes as it is.
    pub command: Option<&'static str>,
}

/// Each word is a command followed by its character. The first command of a character is the one
/// that is written when the character itself was typed.
const TABLE: [(Class, &str); 7] = [
    (
        Class::Relation,
        "le≤ leq≤ ge≥ geq≥ ne≠ neq≠ leqslant⩽ geqslant⩾ leqq≦ geqq≧ ll≪ gg≫ lll⋘ ggg⋙ nless≮ ngtr≯ \
         nleq≰ ngeq≱ lesssim≲ gtrsim≳ equiv≡ approx≈ sim∼ nsim≁ simeq≃ cong≅ ncong≇ asymp≍ doteq≐ \
         triangleq≜ propto∝ prec≺ succ≻ preceq⪯ succeq⪰ in∈ notin∉ ni∋ subset⊂ supset⊃ subseteq⊆ \
         supseteq⊇ subsetneq⊊ supsetneq⊋ nsubseteq⊈ nsupseteq⊉ sqsubset⊏ sqsupset⊐ sqsubseteq⊑ \
         sqsupseteq⊒ mid∣ nmid∤ parallel∥ nparallel∦ perp⟂ vdash⊢ dashv⊣ models⊨ bowtie⋈ \
         therefore∴ because∵ to→ rightarrow→ gets← leftarrow← leftrightarrow↔ Rightarrow⇒ \
         Leftarrow⇐ Leftrightarrow⇔ implies⟹ impliedby⟸ iff⟺ longrightarrow⟶ longleftarrow⟵ \
         longleftrightarrow⟷ Longrightarrow⟹ Longleftarrow⟸ Longleftrightarrow⟺ mapsto↦ \
         longmapsto⟼ uparrow↑ downarrow↓ updownarrow↕ Uparrow⇑ Downarrow⇓ nearrow↗ searrow↘ \
         swarrow↙ nwarrow↖ hookrightarrow↪ hookleftarrow↩ rightsquigarrow⇝ leadsto⇝ nrightarrow↛ \
         nleftarrow↚ nRightarrow⇏ rightleftarrows⇄ rightleftharpoons⇌ twoheadrightarrow↠ \
         circlearrowleft↺ circlearrowright↻",
    ),
    (
        Class::Binary,
        "cdot⋅ times× div÷ pm± mp∓ ast∗ star⋆ circ∘ bullet∙ oplus⊕ ominus⊖ otimes⊗ oslash⊘ odot⊙ \
         cup∪ cap∩ sqcup⊔ sqcap⊓ uplus⊎ setminus∖ smallsetminus∖ land∧ wedge∧ lor∨ vee∨ veebar⊻ \
         barwedge⊼ diamond⋄ dagger† ddagger‡ bigcirc◯ boxplus⊞ boxtimes⊠ triangleleft◃ \
         triangleright▹ bigtriangledown▽ wr≀ amalg⨿ ltimes⋉ rtimes⋊ And&",
    ),
    (
        Class::Ordinary,
        "alphaα betaβ gammaγ deltaδ epsilonϵ varepsilonε zetaζ etaη thetaθ varthetaϑ iotaι kappaκ \
         varkappaϰ lambdaλ muμ nuν xiξ piπ varpiϖ rhoρ varrhoϱ sigmaσ varsigmaς tauτ upsilonυ phiϕ \
         varphiφ chiχ psiψ omegaω GammaΓ DeltaΔ ThetaΘ LambdaΛ XiΞ PiΠ SigmaΣ UpsilonΥ PhiΦ PsiΨ \
         OmegaΩ ellℓ hbarℏ imathı jmathȷ alephℵ Reℜ Imℑ wp℘ partial∂ nabla∇ infty∞ emptyset∅ \
         varnothing∅ forall∀ exists∃ nexists∄ neg¬ lnot¬ top⊤ bot⊥ angle∠ measuredangle∡ triangle△ \
         square□ Box□ blacksquare■ blacktriangle▲ blacktriangledown▼ lozenge◊ bigstar★ checkmark✓ \
         clubsuit♣ diamondsuit♢ heartsuit♡ spadesuit♠ flat♭ natural♮ sharp♯ complement∁ prime′ \
         ldots… dots… dotsc… dotso… cdots⋯ dotsb⋯ dotsm⋯ vdots⋮ ddots⋱ backslash\\ vert| |‖ Vert‖ \
         ## %% && $$ __",
    ),
    (
        Class::Operator,
        "sum∑ prod∏ coprod∐ int∫ iint∬ iiint∭ oint∮ bigcup⋃ bigcap⋂ bigvee⋁ bigwedge⋀ bigoplus⨁ \
         bigotimes⨂ bigodot⨀ bigsqcup⨆ biguplus⨄",
    ),
    (
        Class::Open,
        "{{ lbrace{ lbrack[ lfloor⌊ lceil⌈ langle⟨ lvert| lVert‖",
    ),
    (
        Class::Close,
        "}} rbrace} rbrack] rfloor⌋ rceil⌉ rangle⟩ rvert| rVert‖",
    ),
    (Class::Punctuation, "colon:"),
];

pub fn all() -> impl Iterator<Item = Symbol> {
    TABLE.into_iter().flat_map(|(class, words)| {
        words.split(' ').filter_map(move |word| {
            let (end, glyph) = word.char_indices().next_back()?;
            Some(Symbol {
                glyph,
                class,
                command: Some(&word[..end]),
            })
        })
    })
}

pub fn named(command: &str) -> Option<Symbol> {
    all().find(|symbol| symbol.command == Some(command))
}

/// The symbol that a character stands for when it is typed.
pub fn typed(glyph: char) -> Option<Symbol> {
    let (glyph, class) = match glyph {
        '-' | '−' | '–' => ('−', Class::Binary),
        '*' => ('∗', Class::Binary),
        '·' => return named("cdot"),
        '+' => (glyph, Class::Binary),
        '<' | '>' | '=' | ':' => (glyph, Class::Relation),
        '(' | '[' => (glyph, Class::Open),
        ')' | ']' | '!' | '?' => (glyph, Class::Close),
        ',' | ';' => (glyph, Class::Punctuation),
        'a'..='z' | 'A'..='Z' | '.' | '/' | '|' | '@' => (glyph, Class::Ordinary),
        _ if glyph.is_ascii() => return None,
        _ => return all().find(|symbol| symbol.glyph == glyph),
    };
    Some(Symbol {
        glyph,
        class,
        command: None,
    })
}

impl Symbol {
    /// Whether it can grow with what it encloses.
    pub fn is_delimiter(&self) -> bool {
        "()[]{}⌊⌋⌈⌉⟨⟩|‖/\\↑↓".contains(self.glyph)
    }
}

open Cabs
open C_refusals

let named = Option.map (fun what -> C_wording.Named what)
let is_wide_string e = match e.expr_node with CONSTANT (CONST_WSTRING _) -> true | _ -> false

(* Frama-C drops the cast or the choice, and takes the type of the array. *)
let is_decayed_string e =
  let rec is_text e =
    match e.expr_node with
    | CONSTANT (CONST_STRING _ | CONST_WSTRING _) -> true
    | PAREN inner | CAST (_, SINGLE_INIT inner) -> is_text inner
    | QUESTION (test, yes, no) -> is_text (if yes.expr_node = NOTHING then test else yes) || is_text no
    | COMMA all -> List.exists is_text all
    | GNU_BODY body -> List.exists is_text (List.concat_map C_discards.of_statement body.bstmts)
    | _ -> false
  in
  match (C_syntax.bare e).expr_node with CONSTANT _ -> false | _ -> is_text e

let in_expression ~value e : C_wording.construct option =
  let rec is_computed e =
    match e.expr_node with
    | PAREN inner | UNARY (NOT, inner) | CAST (_, SINGLE_INIT inner) -> is_computed inner
    | _ -> value e = None
  in
  match e.expr_node with
  (* Frama-C takes this address for that of a pointer, and drops this hint. *)
  | UNARY (ADDROF, inner) when is_decayed_string (C_syntax.cast [] inner) -> Some (Named "the address of a string")
  | CALL (f, [ _; hint ], _) when C_syntax.(is_variable "__builtin_expect" (bare f)) && is_computed hint ->
    Some (Named "a computed hint for __builtin_expect")
  | TYPE_SIZEOF ([ SpecType (Tnamed ("__builtin_va_list" as name)) ], _) -> Some (Named ("the size of " ^ name))
  | NOTHING | UNARY _ | BINARY _ | QUESTION _ | CAST _ | CALL _ | COMMA _ | PAREN _ | TYPE_SIZEOF _ | INDEX _
  | MEMBEROF _ | MEMBEROFPTR _ | GNU_BODY _ ->
    None
  | VARIABLE name -> if C_lists.is_unlisted_builtin name || name = C_discards.holder then Some (Named name) else None
  | CONSTANT c -> ( match C_literals.read ~like:e c with Refused what -> Some what | Right | Respelt _ -> None)
  | LABELADDR _ -> Some Label_address
  (* On i386, [__alignof__] and [_Alignof] differ, and the parser makes them one. *)
  | TYPE_ALIGNOF _ when Cil.bytesAlignOf (Compat.float_type FDouble) = 4 -> Some (Named "alignof on this target")
  | EXPR_SIZEOF operand -> (
      match (C_syntax.bare operand).expr_node with
      | COMMA _ -> Some Size_of_comma
      | _ when is_decayed_string operand -> Some (Named "the size of a string after a cast or a choice")
      | _ -> if is_wide_string (C_syntax.bare operand) then Some Size_of_wide_string else None)
  | _ -> named (Syntax_compat.expression e)

(* GCC takes it for a jump of the enclosing loop or switch, and Frama-C for one of this statement. *)
let jumps_in_head s =
  let jumps = C_syntax.in_statements (function BREAK _ | CONTINUE _ -> [ () ] | _ -> []) in
  let has_one e = match e.expr_node with GNU_BODY body -> jumps body.bstmts <> [] | _ -> false in
  List.exists (C_syntax.exists has_one)
    (match s.stmt_node with
     | WHILE (_, test, _, _) | DOWHILE (_, test, _, _) | SWITCH (test, _, _) -> [ test ]
     | FOR (_, _, test, _, _, _) -> test :: C_discards.of_statement s
     | _ -> [])

let in_statement ~value s : C_wording.construct option =
  match s.stmt_node with
  | _ when jumps_in_head s -> Some (Named "a `break` or `continue` in the head of a loop or a switch")
  | COMPUTATION _ | BLOCK _ | IF _ | WHILE _ | DOWHILE _ | FOR _ | BREAK _ | CONTINUE _ | RETURN _ | SWITCH _ | CASE _
  | DEFAULT _ | LABEL _ | GOTO _ | DEFINITION _ | CODE_ANNOT _ | CODE_SPEC _ ->
    None
  (* [Memory_use] reports it. *)
  | ASM _ -> None
  | CASERANGE (low, high, _, _) ->
    (* One that crosses 0 is empty if the switch is unsigned. *)
    let side e = Option.bind (value e) (fun n -> if C_names.fits_int n then Some (Z.sign n < 0) else None) in
    if side low <> None && side low = side high then None else Some Case_range
  | COMPGOTO _ -> Some Computed_goto
  | _ -> named (Syntax_compat.statement s)

(* Only one generation has other types. *)
let in_type = function
  | Tvoid | Tchar | Tbool | Tshort | Tint | Tlong | Tint64 | Tfloat | Tdouble | Tsigned | Tunsigned | Tnamed _
  | Tstruct _ | Tunion _ | Tenum _ | TtypeofT _ ->
    None
  | TtypeofE e when is_decayed_string e -> Some "the type of a string after a cast or a choice"
  | TtypeofE e when (match (C_syntax.bare e).expr_node with COMMA _ -> true | _ -> false) ->
    Some "the type of a comma expression"
  | TtypeofE e -> if is_wide_string (C_syntax.bare e) then Some "the type of a wide string" else None
  | other -> Syntax_compat.type_specifier other
[@@warning "-11"]

class survey =
  object (self)
    inherit C_names.scoped as super
    val mutable declares = []
    val mutable mentions = []
    val mutable refusals = []
    val mutable depth = 0
    val mutable is_in_expression = false
    val mutable here = Compat.unknown_loc
    val mutable subject = ""
    val mutable placed = []
    val mutable discarded = []
    val declared = C_declared.create ()

    (* A pragma outside functions governs the rest of its file, and what it names. *)
    val mutable pragmas = []

    method private refuse ?(loc = here) text =
      Option.iter (fun construct ->
          refusals <- { loc = Place.first_known [ loc; here ]; text = text (); construct } :: refusals)

    method private refuse_here what = self#refuse (fun () -> subject) what

    (* Frama-C takes some uses of an inner tag for the outer one (C17 6.7.2.3p6, p7). *)
    method private declares_tag specifier =
      Option.iter
        (fun tag -> if self#hides tag then self#refuse (fun () -> tag) (Some Hidden_name))
        (C_names.tag specifier)

    method private as_expression : 'a. bool -> 'a -> 'a =
      fun is_one ->
      let outer = is_in_expression in
      is_in_expression <- is_one;
      fun node ->
        is_in_expression <- outer;
        node

    method private attributes all =
      let refuse = function
        | "FC_OLDSTYLEPROTO" -> self#refuse_here (Some Old_style_definition)
        | name -> self#refuse (fun () -> name) (Some Attribute)
      in
      List.iter refuse (List.concat_map C_lists.unlisted_attributes all);
      List.iter
        (fun name -> self#refuse (fun () -> name) (Some Promise_on_a_type))
        (List.concat_map C_promises.names (List.filter (fun it -> not (List.memq it placed)) all))

    method private close keys =
      C_refusals.file ~declares:keys ~mentions:(List.sort_uniq compare mentions) (pragmas @ List.rev refusals);
      declares <- [];
      mentions <- [];
      refusals <- []

    method top_level definition =
      let visitor = (self :> Cabsvisit.cabsVisitor) in
      here <- Cabshelper.get_definitionloc definition;
      ignore (Cabsvisit.visitCabsDefinition visitor definition);
      C_declared.forget_locals declared;
      match definition with
      | _ when Place.in_libc (Cabshelper.get_definitionloc definition) ->
        refusals <- [];
        self#close []
      | FUNDEF (_, (_, (name, _, _, _)), _, _, _) -> self#close [ Body name ]
      | GLOBASM _ -> self#close [ Whole_program ]
      | PRAGMA _ ->
        let own = refusals and names it = List.map (fun word -> Name word) (C_syntax.identifiers it.text) in
        self#close (List.concat_map names own);
        pragmas <- own @ pragmas
      | _ -> self#close declares

    (* A function's callers depend on its head, and not on its body. *)
    method! vblock _ =
      if depth = 0 then self#close (if Place.in_libc here then [] else declares);
      depth <- depth + 1;
      let leave = self#as_expression false in
      Cil.DoChildrenPost
        (fun block ->
           depth <- depth - 1;
           self#attributes block.battrs;
           leave block)

    method! vvar name =
      mentions <- Name name :: mentions;
      name

    method! vexpr e =
      List.iter
        (self#refuse ~loc:e.expr_loc (fun () -> C_syntax.show e))
        [
          in_expression ~value:self#value e;
          named (C_declared.in_expression declared ~is_used:(not (List.memq e discarded)) e);
        ];
      (match e.expr_node with
       | QUESTION (_, a, b) -> Choices.note_choice e.expr_loc [ self#value a; self#value b ]
       | BINARY ((ADD | SUB), _, _) | INDEX _ | UNARY (MEMOF, _) -> List.iter Choices.note_moved (C_syntax.operands e)
       | _ -> ());
      Cil.DoChildrenPost (self#as_expression true)

    method! vinitexpr init =
      (match init with
       | COMPOUND_INIT parts ->
         self#refuse (fun () -> C_wording.initialiser init) (C_initialisers.in_list ~value:self#value parts)
       | NO_INIT | SINGLE_INIT _ -> ());
      Cil.DoChildren

    method! vstmt s =
      here <- Place.first_known [ Cabshelper.get_statementloc s; here ];
      discarded <- C_discards.of_statement s;
      self#attributes (Syntax_compat.statement_attributes s);
      self#refuse (fun () -> C_wording.statement s) (in_statement ~value:self#value s);
      Cil.DoChildren

    method! vdef definition =
      let initialised ((name, _, _, loc), init) =
        if depth > 0 && C_initialisers.misreads_itself name init then
          self#refuse ~loc (fun () -> name) (Some Self_in_initialiser)
      in
      (* Frama-C would keep the name bound to the global after the block has ended. *)
      let linked specifier ((name, declarator, _, loc), _) =
        let is_extern = function SpecStorage EXTERN -> true | _ -> false in
        if (List.exists is_extern specifier || C_syntax.declares_function declarator) && self#hides_local name
        then
          self#refuse ~loc (fun () -> "external name " ^ name) (Some Hidden_name)
      in
      placed <- C_promises.placed definition;
      match definition with
      | DECDEF (_, (specifier, names), _) ->
        List.iter (linked specifier) names;
        List.iter initialised names;
        Cil.DoChildren
      | FUNDEF _ when depth > 0 ->
        self#refuse_here (Some Nested_function);
        Cil.DoChildren
      (* If the result points to a function, the visitor takes that one's parameters for those of the body. *)
      | FUNDEF (_, (_, (_, declarator, _, loc)), _, _, _) ->
        let hiding (_, (name, _, _, _)) =
          if self#meaning name <> Other then self#refuse ~loc (fun () -> "parameter " ^ name) (Some Hidden_name)
        in
        (match C_syntax.spine declarator with _, [ _ ] -> () | _, lists -> List.iter hiding (List.concat lists));
        Cil.DoChildren
      | ONLYTYPEDEF (specifier, _) ->
        List.iter (function SpecType declared -> self#declares_tag declared | _ -> ()) specifier;
        Cil.DoChildren
      | TYPEDEF _ | STATIC_ASSERT _ | LINKAGE _ | GLOBANNOT _ -> Cil.DoChildren
      | GLOBASM (text, _) ->
        self#refuse (fun () -> text) (Some Global_assembly);
        Cil.SkipChildren
      | PRAGMA (e, _) ->
        if not (C_lists.is_listed_pragma (match e.expr_node with VARIABLE line -> line | _ -> C_syntax.show e)) then
          self#refuse (fun () -> "#pragma " ^ C_syntax.show e) (Some (Named ("#pragma " ^ C_syntax.show e)));
        Cil.SkipChildren

    method! vname kind specifier ((name, declarator, attributes, loc) as whole) =
      let is_variable_length = depth > 0 && C_names.is_variable_length self#meaning declarator in
      let is_stored = function SpecStorage (STATIC | EXTERN) -> true | _ -> false in
      (match kind with
       | NField -> ()
       | NVar | NFun -> if self#is_file_scope then declares <- Name name :: declares
       | NType -> if self#is_file_scope then declares <- Typedef name :: declares);
      here <- Place.first_known [ loc; here ];
      subject <- name;
      self#attributes attributes;
      if self#is_file_scope || kind <> NVar || List.exists is_stored specifier then
        self#refuse_here (named (C_declared.in_specifier declared ~is_lasting:true specifier));
      C_declared.note_name declared ~is_variable_length specifier whole;
      (* Frama-C moves a local typedef to file scope, where the compiler cannot be asked about it. *)
      if kind = NType && depth > 0 then
        if self#hides name then self#refuse (fun () -> "typedef " ^ name) (Some Hidden_name)
        else if attributes != [] || C_promises.of_specifier specifier != [] then
          self#refuse_here (Some (Named "an attribute on a local typedef"));
      super#vname kind specifier whole

    method! vdecltype declarator =
      (match declarator with
       | PARENTYPE (before, _, after) -> self#attributes (before @ after)
       | ARRAY (_, attributes, _) | PTR (attributes, _) -> self#attributes attributes
       | JUSTBASE | PROTO _ -> ());
      Cil.DoChildren

    method! vspec specifier =
      let check = function
        | SpecTypedef | SpecCV _ | SpecStorage _ | SpecInline | SpecType _ -> ()
        | SpecAttr attribute -> self#attributes [ attribute ]
        | other -> self#refuse_here (named (Syntax_compat.specifier other))
      in
      if C_lists.misplaces_layout specifier then self#refuse (fun () -> "packed") (Some Early_packed);
      if C_lists.aligns_enumeration specifier then self#refuse_here (Some (Named "an aligned enumeration"));
      List.iter check specifier;
      self#refuse_here (named (C_declared.in_specifier declared ~is_lasting:false specifier));
      Cil.DoChildren

    method! vtypespec specifier =
      let tagged tag ~is_defined attributes =
        if is_defined then declares <- Tag tag :: declares;
        if is_defined then self#declares_tag specifier;
        if tag <> "" then mentions <- Tag tag :: mentions;
        self#attributes attributes
      in
      Option.iter (fun what -> self#refuse (fun () -> what) (Some (Named what))) (in_type specifier);
      (match specifier with
       | Tnamed name -> mentions <- Typedef name :: mentions
       | TtypeofE e -> Choices.note_moved e
       | Tstruct (tag, members, attributes) | Tunion (tag, members, attributes) ->
         let all = Option.value members ~default:[] in
         C_declared.note_members declared all;
         if List.exists C_lists.member_misplaces_layout all then self#refuse (fun () -> "packed") (Some Early_packed);
         if List.exists C_lists.declares_no_member all then
           self#refuse (fun () -> tag) (Some (Named "a member with no name whose type has one"));
         tagged tag ~is_defined:(Option.is_some members) attributes
       | Tenum (tag, items, attributes) ->
         (* Frama-C lets one that a condition declares outlive its statement (C17 6.8.4p3). *)
         let declare (name, value, _) =
           declares <- Name name :: declares;
           if (is_in_expression || C_syntax.(exists (is_variable name)) value) && self#hides name then
             self#refuse (fun () -> "enumerator " ^ name) (Some Hidden_name)
         in
         List.iter declare (Option.value items ~default:[]);
         tagged tag ~is_defined:(Option.is_some items) attributes
       | _ -> ());
      let action = super#vtypespec specifier in
      (* Inside its own list, an enumerator has the type of its value. The compiler confirms those at file scope. *)
      let is_large name = Option.fold ~none:false ~some:(Fun.negate C_names.fits_int) (self#value name) in
      let uses_large items (name, value, loc) =
        let is_own e = List.exists (fun (other, _, _) -> C_syntax.is_variable other e) items && is_large e in
        if C_syntax.exists is_own value then self#refuse ~loc (fun () -> name) (Some Large_enumerator)
      in
      (match specifier with Tenum (_, Some items, _) when depth > 0 -> List.iter (uses_large items) items | _ -> ());
      action
  end

let file (_, definitions) =
  let survey = new survey in
  List.iter (fun (_, definition) -> survey#top_level definition) definitions

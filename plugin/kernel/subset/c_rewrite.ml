open Cabs

(* A pointer to the target or to its structure, as a bit-field has no address; and the target through such a pointer. *)
let rec split_address target =
  let make = C_syntax.make ~like:target in
  match target.expr_node with
  | PAREN inner -> split_address inner
  | MEMBEROFPTR (pointer, member) -> (pointer, fun held -> make (MEMBEROFPTR (held, member)))
  | MEMBEROF (whole, member) ->
    let pointer, through = split_address whole in
    (pointer, fun held -> make (MEMBEROF (through held, member)))
  | _ -> (make (UNARY (ADDROF, target)), fun held -> make (UNARY (MEMOF, held)))

(* Frama-C reads the target again for the value of [++x] or [x += y], when the write may have moved it. *)
let as_plain_assignment ~ghost e =
  let make = C_syntax.make ~like:e in
  let plain op target operand =
    let assign target = make (BINARY (ASSIGN, target, make (BINARY (op, target, make (PAREN operand))))) in
    if C_syntax.address_operands target == [] then e
    else if C_syntax.has_effect target then
      let pointer, through = split_address target in
      C_discards.holding ~ghost pointer (fun held -> assign (through held))
    else assign target
  in
  match e.expr_node with
  | UNARY (PREINCR, target) -> plain ADD target (C_syntax.number ~like:e "1")
  | UNARY (PREDECR, target) -> plain SUB target (C_syntax.number ~like:e "1")
  | BINARY (op, target, operand) ->
    Option.fold ~none:e ~some:(fun op -> plain op target operand) (C_syntax.assigned_operator op)
  | _ -> e

(* A choice or a loop is a block, and so is its body, though it has no braces (C17 6.8.4p3, 6.8.5p5). Frama-C would let
   a compound literal there live on, and would drop the test of an [if] whose branch leaves no code. *)
let with_own_blocks s =
  let braced s = match s.stmt_node with BLOCK _ -> s | _ -> C_syntax.(nested (block [ s ])) in
  let around tests stmt_node =
    (if List.exists (C_syntax.exists C_syntax.is_literal) tests then braced else Fun.id) { s with stmt_node }
  in
  match s.stmt_node with
  | IF (test, yes, ({ stmt_node = NOP _ | IF _; _ } as no), loc) -> around [ test ] (IF (test, braced yes, no, loc))
  | IF (test, yes, no, loc) -> around [ test ] (IF (test, braced yes, braced no, loc))
  | DOWHILE (clauses, test, inner, loc) -> around [ test ] (DOWHILE (clauses, test, braced inner, loc))
  | SWITCH (test, _, _) | WHILE (_, test, _, _) -> around [ test ] s.stmt_node
  | FOR (_, _, test, _, _, _) -> around (test :: C_discards.of_statement s) s.stmt_node
  | _ -> s

(* Beside a variable-length array, Frama-C 25 drops each [return] of the body's own block but the last. *)
let rec with_returns_braced = function
  | ([] | [ _ ]) as last -> last
  | s :: rest ->
    let rec braced s =
      match s.stmt_node with
      | RETURN _ -> C_syntax.(nested (block [ s ]))
      | LABEL (name, inner, loc) -> { s with stmt_node = LABEL (name, braced inner, loc) }
      | _ -> s
    in
    braced s :: with_returns_braced rest

let respelt e =
  let make = C_syntax.make ~like:e in
  match e.expr_node with
  | CONSTANT c -> ( match C_literals.read ~like:e c with Respelt other -> other | Right | Refused _ -> e)
  (* One generation does not promote the operand, and the other assigns it twice. *)
  | UNARY (PLUS, ({ expr_node = CONSTANT _; _ } as literal)) -> literal
  | UNARY (PLUS, operand) -> make (PAREN (make (BINARY (MUL, operand, C_syntax.number ~like:e "1"))))
  (* In a constant expression, [a ?: b] would be 1. *)
  | QUESTION (test, { expr_node = NOTHING; _ }, no) -> (
      match (C_syntax.bare test).expr_node with
      | _ when not (C_syntax.has_effect test) -> make (QUESTION (test, test, no))
      | BINARY ((AND | OR), _, _) -> make (QUESTION (test, C_syntax.number ~like:e "1", no))
      | _ -> e)
  (* Its result would be taken for an int. *)
  | CALL ({ expr_node = VARIABLE "__builtin_expect"; _ }, [ value; _ ], []) -> C_syntax.cast [ Tlong ] value
  | _ -> e

(* One generation fails to load [mode(QI)], even where nothing uses it. *)
let with_long_mode e =
  match e.expr_node with
  | CALL (({ expr_node = VARIABLE ("mode" | "__mode__"); _ } as f), [ ({ expr_node = VARIABLE mode; _ } as m) ], [])
    when not (Basics.starts_with ~prefix:"__" mode) ->
    { e with expr_node = CALL (f, [ { m with expr_node = VARIABLE ("__" ^ mode ^ "__") } ], []) }
  | _ -> e

class rewriter =
  object (self)
    inherit C_names.scoped as super
    val mutable is_libc = false
    val mutable ghost = false
    val mutable depth = 0
    val mutable has_bool = false
    val mutable has_variable_length = false

    (* Nodes that are yet to be visited, by identity. *)
    val mutable discarded : expression list = []
    val mutable valued : statement list = []
    val mutable attribute_arguments : expression list = []
    method private is_void = C_names.is_void self#meaning
    method private may_fail = C_discards.may_fail ~is_void:self#is_void
    method private spare attributes = attribute_arguments <- List.concat_map snd attributes @ attribute_arguments

    method top_level definition =
      is_libc <- Place.in_libc (Cabshelper.get_definitionloc definition);
      valued <- [];
      attribute_arguments <- [];
      Cabsvisit.visitCabsDefinition (self :> Cabsvisit.cabsVisitor) definition

    (* A conversion to _Bool folds its operand, [0 * x] to 0 and [x << 0] to [x]. *)
    method private beside_zero e =
      let varies = C_names.varies self#meaning in
      let rec is_nonzero e =
        let is_small e = Option.fold ~none:false ~some:(fun n -> Z.(gt n zero && lt n (of_int 256))) (self#value e) in
        match (self#value e, e.expr_node) with
        | Some n, _ -> Z.sign n <> 0 && C_names.fits_int n
        | None, (CONSTANT (CONST_FLOAT _) | TYPE_SIZEOF _ | EXPR_SIZEOF _) -> true
        | None, (UNARY (BNOT, inner) | CAST (_, SINGLE_INIT inner)) -> is_small inner
        | None, PAREN inner -> is_nonzero inner
        | None, _ -> false
      in
      (* No folding makes a constant of it. *)
      let rec stays e =
        match e.expr_node with
        | _ when C_syntax.is_access e || C_syntax.is_write e || C_syntax.is_call e -> true
        | BINARY ((MUL | BAND), a, b) -> if stays a then stays b || is_nonzero b else is_nonzero a && stays b
        | BINARY ((SHL | SHR | DIV | MOD | AND | OR), a, _) | QUESTION (a, _, _) -> stays a
        | VARIABLE _ | CALL _ -> varies e
        | COMMA all -> List.for_all stays all
        | _ -> List.exists stays (C_syntax.operands e)
      in
      let may_be_zero e = not (is_nonzero e || stays e) in
      let kept ~beside e =
        let is_guarded = self#may_fail e || (not (varies beside || C_syntax.has_effect e)) in
        if depth > 0 && varies e && is_guarded && may_be_zero beside then C_discards.unfoldable ~ghost else Fun.id
      in
      match e.expr_node with
      | BINARY (((MUL | BAND | SHL | SHR) as op), a, b) -> (
          let left, right =
            if op = MUL || op = BAND then (kept ~beside:b a, kept ~beside:a b)
            else
              let hidden is_needed = if depth > 0 && is_needed then C_discards.unfoldable ~ghost else Fun.id in
              (hidden (varies b && may_be_zero a), hidden (has_bool && op = SHL && varies a && may_be_zero b))
          in
          fun e ->
            match e.expr_node with BINARY (_, a, b) -> C_syntax.make ~like:e (BINARY (op, left a, right b)) | _ -> e)
      | _ -> Fun.id

    (* Marks the parts that are discarded in turn, and says how to finish the expression once they are rewritten. *)
    method private discard e =
      let mark parts = discarded <- parts @ discarded in
      match (C_discards.passed_on ~is_void:self#is_void e, e.expr_node) with
      | Some parts, _ ->
        mark parts;
        Fun.id
      | None, node ->
        (match node with QUESTION (_, yes, no) -> mark [ yes; no ] | _ -> ());
        if self#may_fail e then C_discards.kept ~ghost else Fun.id

    method private use e =
      (match e.expr_node with
       | COMMA all when depth > 0 -> discarded <- List.tl (List.rev all) @ discarded
       | GNU_BODY block -> valued <- Option.to_list (C_discards.last_statement block) @ valued
       | _ -> ());
      as_plain_assignment ~ghost

    method! vexpr e =
      let is_discarded = List.memq e discarded in
      if is_discarded then discarded <- List.filter (( != ) e) discarded;
      match e.expr_node with
      | _ when is_libc -> Cil.SkipChildren
      | _ when List.memq e attribute_arguments -> Cil.ChangeTo (with_long_mode e)
      | VARIABLE name -> (
          match self#meaning name with
          | Enumerator value -> Cil.ChangeTo (C_enumerators.typed_use value e)
          | Other when is_discarded -> Cil.ChangeTo (C_syntax.number ~like:e "0")
          | Void_type | Other -> Cil.SkipChildren)
      | _ ->
        let finish = if is_discarded then self#discard e else self#use e and beside_zero = self#beside_zero e in
        Cil.DoChildrenPost (fun e -> finish (respelt (beside_zero e)))

    method! vstmt s =
      let outer = ghost in
      ghost <- s.stmt_ghost;
      if not (List.memq s valued) then discarded <- C_discards.of_statement s @ discarded;
      Cil.DoChildrenPost
        (fun all ->
           ghost <- outer;
           List.map with_own_blocks all)

    method! vblock _ =
      if is_libc then Cil.SkipChildren
      else (
        if depth = 0 then has_variable_length <- false;
        depth <- depth + 1;
        Cil.DoChildrenPost
          (fun block ->
             depth <- depth - 1;
             if has_variable_length then { block with bstmts = with_returns_braced block.bstmts } else block))

    (* After a designator, Frama-C may drop the type of a compound literal, and with it a conversion. *)
    method! vinitexpr _ =
      let apart = function
        | ( ((INFIELD_INIT _ | ATINDEX_INIT _ | ATINDEXRANGE_INIT _) as at),
            SINGLE_INIT ({ expr_node = CAST (_, COMPOUND_INIT [ (NEXT_INIT, SINGLE_INIT value) ]); _ } as e) )
          when depth > 0 && self#value value <> Some Z.zero ->
          (at, SINGLE_INIT (C_syntax.make ~like:e (COMMA [ C_syntax.number ~like:e "0"; e ])))
        | part -> part
      in
      Cil.DoChildrenPost (function COMPOUND_INIT parts -> COMPOUND_INIT (List.map apart parts) | init -> init)

    method! vdef = function PRAGMA _ -> Cil.SkipChildren | _ -> Cil.DoChildren

    (* An attribute's argument cannot hold a cast. *)
    method! vattr (name, arguments) = Cil.ChangeTo [ (name, List.map with_long_mode arguments) ]

    method! vname kind specifier ((_, declarator, attributes, _) as name) =
      if depth > 0 && C_names.is_variable_length self#meaning declarator then has_variable_length <- true;
      self#spare attributes;
      super#vname kind specifier name

    method! vdecltype declarator =
      (match declarator with ARRAY (_, attributes, _) | PTR (attributes, _) -> self#spare attributes | _ -> ());
      Cil.DoChildren

    method! vtypespec specifier =
      let action = super#vtypespec specifier in
      (match specifier with Tbool -> has_bool <- true | _ -> ());
      match specifier with
      | Tenum (tag, Some items, attributes) when not is_libc ->
        Cil.ChangeDoChildrenPost (Tenum (tag, Some (C_enumerators.spelt_out self#meaning items), attributes), Fun.id)
      | _ -> action
  end

let file (path, definitions) =
  let rewriter = new rewriter in
  (path, List.concat_map (fun (ghost, d) -> List.map (fun d -> (ghost, d)) (rewriter#top_level d)) definitions)

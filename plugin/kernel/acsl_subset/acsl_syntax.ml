open Logic_ptree

type refuse = location -> Acsl_wording.fault -> unit

(* Scopes are ignored: a needless repair does no harm. *)
let bool_types = Per_load.table ()
let enumerators = Per_load.table ()
let note_bool_type name = Hashtbl.replace bool_types name ()
let may_be_bool_type = Hashtbl.mem bool_types
let is_enumerator = Hashtbl.mem enumerators
let note_enumerator name = Hashtbl.replace enumerators name ()

let rec may_be_bool = function
  | LTint IBool -> true
  | LTnamed (name, _) -> may_be_bool_type name
  | LTattribute (typ, _) -> may_be_bool typ
  | _ -> false

let rec may_be_single = function
  | LTfloat kind -> kind <> FDouble
  | LTnamed _ -> true
  | LTattribute (typ, _) -> may_be_single typ
  | _ -> false

let rec innermost e = match e.lexpr_node with PLnamed (_, e) | PLcast (_, e) -> innermost e | _ -> e

(* The kernel drops the cast of a constant that fits in as many bits, or in a double. It keeps that of a sum. *)
let cast typ operand =
  let is_dropped =
    match (innermost operand).lexpr_node with
    | PLconstant (IntConstant text) -> may_be_bool typ && text <> "0" && text <> "1"
    | PLvar name -> may_be_bool typ && is_enumerator name
    | PLconstant (FloatConstant text) -> may_be_single typ && Acsl_literals.is_double_only text
    | _ -> false
  in
  let at lexpr_node = { operand with lexpr_node } in
  PLcast (typ, if is_dropped then at (PLbinop (operand, Badd, at (PLconstant (IntConstant "0")))) else operand)

let rec never_folds e =
  match e.lexpr_node with
  | PLrel _ | PLapp _ | PLvalid _ | PLvalid_read _ | PLseparated _ | PLinitialized _ -> true
  | PLand (a, b) | PLor (a, b) | PLxor (a, b) | PLimplies (a, b) | PLiff (a, b) -> never_folds a && never_folds b
  | PLnot e | PLnamed (_, e) | PLforall (_, e) | PLexists (_, e) -> never_folds e
  | _ -> false

(* The kernel folds [\true ^^ p] to [\true]. *)
let exclusive_or whole a b =
  if never_folds a && never_folds b then PLxor (a, b) else PLnot { whole with lexpr_node = PLiff (a, b) }

let rec lexpr refuse e =
  let map = lexpr refuse in
  let all = List.map map and maybe = Option.map map in
  let path = List.map (function PLpathIndex index -> PLpathIndex (map index) | PLpathField _ as field -> field) in
  let rec update = function
    | PLupdateTerm value -> PLupdateTerm (map value)
    | PLupdateCont parts -> PLupdateCont (List.map (fun (at, value) -> (path at, update value)) parts)
  in
  let refused fault =
    refuse e.lexpr_loc fault;
    e.lexpr_node
  in
  let lexpr_node =
    match[@warning "-11"] e.lexpr_node with
    | PLconstant c -> Result.fold ~ok:(fun c -> PLconstant c) ~error:refused (Acsl_literals.constant c)
    (* The kernel may count the characters of an escape. *)
    | PLsizeofE { lexpr_node = PLconstant (StringConstant text as c); _ }
      when String.contains text '\\' && Result.is_ok (Acsl_literals.constant c) ->
      PLconstant (IntConstant (string_of_int (Acsl_literals.string_size text)))
    | PLcast (typ, a) -> cast typ (map a)
    | PLxor (a, b) -> exclusive_or e (map a) (map b)
    | (PLvar _ | PLresult | PLnull | PLsizeof _ | PLtype _ | PLfalse | PLtrue | PLempty) as leaf -> leaf
    | PLapp (name, labels, args) -> PLapp (name, labels, all args)
    | PLlambda (bound, a) -> PLlambda (bound, map a)
    | PLforall (bound, a) -> PLforall (bound, map a)
    | PLexists (bound, a) -> PLexists (bound, map a)
    | PLcomprehension (a, bound, test) -> PLcomprehension (map a, bound, maybe test)
    | PLlet (name, a, b) -> PLlet (name, map a, map b)
    | PLnamed (name, a) -> PLnamed (name, map a)
    | PLunop (op, a) -> PLunop (op, map a)
    | PLbinop (a, op, b) -> PLbinop (map a, op, map b)
    | PLrel (a, op, b) -> PLrel (map a, op, map b)
    | PLdot (a, field) -> PLdot (map a, field)
    | PLarrow (a, field) -> PLarrow (map a, field)
    | PLarrget (a, b) -> PLarrget (map a, map b)
    | PLold a -> PLold (map a)
    | PLat (a, label) -> PLat (map a, label)
    | PLrange (low, high) -> PLrange (maybe low, maybe high)
    | PLsizeofE a -> PLsizeofE (map a)
    | PLtypeof a -> PLtypeof (map a)
    | PLupdate (a, at, value) -> PLupdate (map a, path at, update value)
    | PLinitIndex parts -> PLinitIndex (List.map (fun (index, a) -> (map index, map a)) parts)
    | PLinitField parts -> PLinitField (List.map (fun (field, a) -> (field, map a)) parts)
    | PLand (a, b) -> PLand (map a, map b)
    | PLor (a, b) -> PLor (map a, map b)
    | PLimplies (a, b) -> PLimplies (map a, map b)
    | PLiff (a, b) -> PLiff (map a, map b)
    | PLnot a -> PLnot (map a)
    | PLif (test, a, b) -> PLif (map test, map a, map b)
    | PLbase_addr (label, a) -> PLbase_addr (label, map a)
    | PLoffset (label, a) -> PLoffset (label, map a)
    | PLblock_length (label, a) -> PLblock_length (label, map a)
    | PLvalid (label, a) -> PLvalid (label, map a)
    | PLvalid_read (label, a) -> PLvalid_read (label, map a)
    | PLobject_pointer (label, a) -> PLobject_pointer (label, map a)
    | PLvalid_function a -> PLvalid_function (map a)
    | PLallocable (label, a) -> PLallocable (label, map a)
    | PLfreeable (label, a) -> PLfreeable (label, map a)
    | PLinitialized (label, a) -> PLinitialized (label, map a)
    | PLdangling (label, a) -> PLdangling (label, map a)
    | PLfresh (labels, a, size) -> PLfresh (labels, map a, map size)
    | PLseparated parts -> PLseparated (all parts)
    | PLset parts -> PLset (all parts)
    | PLunion parts -> PLunion (all parts)
    | PLinter parts -> PLinter (all parts)
    | PLlist parts -> PLlist (all parts)
    | PLrepeat (a, count) -> PLrepeat (map a, map count)
    | other -> (
        match Acsl_compat.map_node map other with
        | Some node -> node
        | None -> refused { text = Show.with_printer Logic_print.print_lexpr e; construct = Unknown_form })
  in
  { e with lexpr_node }

let toplevel refuse p = { p with tp_statement = lexpr refuse p.tp_statement }
let variant refuse (measure, relation) = (lexpr refuse measure, relation)

(* A [\from] is not relied on. *)
let assigns refuse = function
  | WritesAny -> WritesAny
  | Writes froms -> Writes (List.map (fun (target, sources) -> (lexpr refuse target, sources)) froms)

let allocation refuse = function
  | FreeAllocAny -> FreeAllocAny
  | FreeAlloc (freed, made) -> FreeAlloc (List.map (lexpr refuse) freed, List.map (lexpr refuse) made)

let spec refuse s =
  let behavior b =
    {
      b with
      b_requires = List.map (toplevel refuse) b.b_requires;
      b_assumes = List.map (lexpr refuse) b.b_assumes;
      b_post_cond = List.map (fun (kind, p) -> (kind, toplevel refuse p)) b.b_post_cond;
      b_assigns = assigns refuse b.b_assigns;
      b_allocation = allocation refuse b.b_allocation;
    }
  in
  {
    s with
    spec_behavior = List.map behavior s.spec_behavior;
    spec_variant = Option.map (variant refuse) s.spec_variant;
    spec_terminates = Option.map (lexpr refuse) s.spec_terminates;
  }

let code_annot refuse = function
  | AAssert (behaviors, p) -> AAssert (behaviors, toplevel refuse p)
  | AStmtSpec (behaviors, s) -> AStmtSpec (behaviors, spec refuse s)
  | AInvariant (behaviors, is_loop, p) -> AInvariant (behaviors, is_loop, toplevel refuse p)
  | AVariant v -> AVariant (variant refuse v)
  | AAssigns (behaviors, frame) -> AAssigns (behaviors, assigns refuse frame)
  | AAllocation (behaviors, blocks) -> AAllocation (behaviors, allocation refuse blocks)
  (* Extensions and pragmas state nothing that a proof assumes. *)
  | hint -> hint

let rec decl refuse d =
  let within name = lexpr (refuse (Some name)) in
  let reads name = Option.map (List.map (within name)) in
  let decl_node =
    match d.decl_node with
    | LDlogic_def (name, labels, types, result, formals, body) ->
      LDlogic_def (name, labels, types, result, formals, within name body)
    | LDlogic_reads (name, labels, types, result, formals, read) ->
      LDlogic_reads (name, labels, types, result, formals, reads name read)
    | LDpredicate_def (name, labels, types, formals, body) ->
      LDpredicate_def (name, labels, types, formals, within name body)
    | LDpredicate_reads (name, labels, types, formals, read) ->
      LDpredicate_reads (name, labels, types, formals, reads name read)
    | LDinductive_def (name, labels, types, formals, cases) ->
      let case (case, labels, types, p) = (case, labels, types, within name p) in
      LDinductive_def (name, labels, types, formals, List.map case cases)
    | LDlemma (name, labels, types, p) -> LDlemma (name, labels, types, toplevel (refuse None) p)
    | LDaxiomatic (name, inner) -> LDaxiomatic (name, List.map (decl refuse) inner)
    | LDtype (name, _, Some (TDsyn typ)) as synonym ->
      if may_be_bool typ then note_bool_type name;
      synonym
    (* Invariants and volatile clauses are findings, and the rest holds no formula. *)
    | other -> Option.value (Acsl_compat.map_module (decl refuse) other) ~default:other
  in
  { d with decl_node }

let rec declared d =
  match d.decl_node with
  | LDlogic_def (name, _, _, _, _, _)
  | LDlogic_reads (name, _, _, _, _, _)
  | LDpredicate_def (name, _, _, _, _)
  | LDpredicate_reads (name, _, _, _, _)
  | LDinductive_def (name, _, _, _, _)
  | LDlemma (name, _, _, _) ->
    [ name ]
  | LDaxiomatic (_, inner) -> List.concat_map declared inner
  | _ -> []

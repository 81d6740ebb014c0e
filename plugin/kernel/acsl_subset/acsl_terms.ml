open Cil_types
open Acsl_addresses

type verdict = Modelled | Refused of Acsl_wording.construct

let refuse_if condition construct = if condition then Refused construct else Modelled
let is_set t = Logic_const.is_set_type t.term_type

let is_real t =
  match (Logic_const.unroll_ltdef t.term_type, shape t) with
  | (Lreal | Ltype ({ lt_name = "set"; _ }, [ Lreal ])), _ | _, Some (Float _) -> true
  | _ -> false

(* WP stands one unknown for a term that it cannot follow, whatever values the variables in it take. *)
let varies t =
  let is_bound t =
    match t.term_node with
    | TLval (TVar { lv_kind = LVQuant | LVLocal | LVFormal; lv_origin = None; _ }, _) -> true
    | _ -> false
  in
  List.exists is_bound (Walk.terms (Walk.term t))

(* {2 Sets} *)

let rec has_set_index = function
  | TNoOffset -> false
  | TIndex (index, TNoOffset) -> is_set index
  | TIndex (_, rest) | TField (_, rest) | TModel (_, rest) -> has_set_index rest

(* Whether WP may hold the set as two bounds, which it adds to others even if nothing lies between them. *)
let has_bounds t =
  is_set t
  &&
  match (core t).term_node with
  | TLval (TMem _, _) | TLval (TVar { lv_origin = Some _; _ }, _) | Tcomprehension _ -> false
  | TAddrOf (_, offset) -> has_set_index offset
  | Tunion parts -> List.exists is_set parts
  | _ -> true

(* WP cuts any other set of indices to the array's length. *)
let rec is_plain_index t =
  match (core t).term_node with
  | _ when not (is_set t) -> true
  | Trange _ | Tempty_set -> true
  | TBinOp ((PlusA | MinusA), a, b) -> is_plain_index a && is_plain_index b
  | Tunion parts -> List.for_all is_plain_index parts
  | _ -> false

let rec offset = function
  | TNoOffset -> Modelled
  | TField (_, rest) -> offset rest
  | TIndex (index, rest) when is_plain_index index -> offset rest
  | TIndex _ -> Refused Set_of_indices
  | TModel _ -> Refused Model_field

let binding info =
  match info.l_body with
  | _ when info.l_profile <> [] -> Refused Lambda
  | LBterm value ->
    let is_range = match (core value).term_node with Trange _ | TBinOp (PlusPI, _, _) -> true | _ -> false in
    let sets = List.filter is_set (Walk.terms (Walk.term value)) in
    let is_listed t = match t.term_node with TLval _ | TAddrOf _ | Tcomprehension _ -> true | _ -> false in
    refuse_if (is_set value && ((not is_range) || List.exists is_listed sets)) Named_set
  | LBpred _ -> Modelled
  | LBnone | LBreads _ | LBinductive _ -> Refused Unknown_form

(* {2 Bytes: WP's memory counts scalars} *)

let is_whole_variable pointer =
  match ((core pointer).term_node, pointee (core pointer), pointee pointer) with
  | (TAddrOf (TVar v, TNoOffset) | TStartOf (TVar v, TNoOffset)), Some own, Some seen ->
    Option.is_some v.lv_origin && same_cells own seen
  | _ -> false

(* A definition also varies with its states. *)
let cast ~definition t operand =
  let varies t = definition || varies t and is_void = Layout.is_void in
  match (shape t, shape operand) with
  | Some (Int IBool), _ when is_real operand || Option.is_some (pointee operand) -> Refused Cast_to_bool
  | Some (Int kind), Some (Ptr _) ->
    refuse_if (Cil.bitsSizeOfInt kind < Cil.bitsSizeOf (Compat.pointer_to Compat.void_type)) Narrow_address
  | Some (Ptr into), Some (Ptr _) ->
    let from = Pointer_terms.(pointee (uncast operand)) in
    refuse_if ((not (same_cells into from || is_void into || is_void from)) && varies operand) Pointer_cast
  | Some (Comp _ | Array _), _ | _, Some (Comp _ | Array _) ->
    refuse_if ((not (is_set t)) && varies operand) Aggregate_cast
  | _ -> Modelled

(* {2 The lists} *)

let application info =
  let types = Option.to_list info.l_type @ List.map (fun v -> v.lv_type) info.l_profile in
  (* WP can only list a set's elements: its theory of sets as values does not load in Frama-C 25. *)
  if Acsl_builtins.is_builtin info then
    refuse_if (not (Acsl_builtins.is_modelled info)) (Builtin info.l_var_info.lv_name)
  else if info.l_var_info.lv_name = "bit_test" then Refused (Builtin "bit_test, a name that WP keeps for itself,")
  else refuse_if (info.l_var_info.lv_kind = LVGlobal && List.exists Logic_const.is_set_type types) Set_value

let constant ~definition c =
  match[@warning "-11"] c with
  | Integer _ | LChr _ | LReal _ | LEnum _ -> Modelled
  | LStr _ | LWStr _ -> refuse_if definition String_in_definition
  | other -> if Acsl_compat.is_boolean_constant other then Modelled else Refused Unknown_form

let location (host, path) =
  match host with
  | TMem pointer when match (core pointer).term_node with Tbase_addr _ -> true | _ -> false -> Refused Counts_bytes
  | TVar { lv_origin = None; lv_kind = LVGlobal; lv_name; _ } when lv_name <> "\\exit_status" -> (
      match Logic_env.find_all_logic_functions lv_name with
      | [ info ] when path = TNoOffset -> application info
      | _ -> offset path)
  | TVar { lv_kind = LVQuant | LVFormal; lv_type; _ } when Logic_const.is_set_type lv_type -> Refused Set_value
  | TMem _ | TVar _ | TResult _ -> offset path

(* WP does not keep the numbers of a list, a set or a constructor within their C type, a bit-field within its width, or
   the members of a union alike. So a bound variable of such a type takes too many values. *)
let binder bound =
  let is_loose typ =
    match Compat.shape typ with
    | Comp comp -> (not comp.cstruct) || List.exists (fun f -> f.fbitfield <> None) (Layout.members comp)
    | _ -> false
  in
  let rec is_wider seen typ =
    match Logic_const.unroll_ltdef typ with
    | Ltype (info, parameters) ->
      let own = match info.lt_def with Some (LTsum all) when not (List.memq info seen) -> all | _ -> [] in
      List.exists (is_wider (info :: seen)) (parameters @ List.concat_map (fun it -> it.ctor_params) own)
    | Ctype typ -> if seen == [] then Scalars.has_part is_loose typ else not (Layout.is_pointer typ)
    | _ -> false
  in
  refuse_if (List.exists (fun v -> is_wider [] v.lv_type) bound) Typed_elements

(* In a variable, WP keeps the cell of each index that fails the condition, though another index may name it too. *)
let may_repeat cell bound =
  let is_variable v t = match (Formula.bare t).term_node with TLval (TVar it, TNoOffset) -> it == v | _ -> false in
  let rec indexes v = function
    | TNoOffset -> false
    | TIndex (index, rest) -> is_variable v index || indexes v rest
    | TField (_, rest) | TModel (_, rest) -> indexes v rest
  in
  match cell.term_node with
  | TLval (TVar { lv_origin = Some _; _ }, path) -> not (List.for_all (fun v -> indexes v path) bound)
  | TLval (TMem pointer, _) -> (
      match (Part_bounds.unmoved pointer).term_node with
      | TStartOf (TVar _, _) | TAddrOf (TVar _, _) -> true
      | _ -> false)
  | _ -> false

(* A type variable takes any integer, and tells the two zeros of a float apart. *)
let instance info args =
  let rec holds test = function Ltype (_, all) -> List.exists (holds test) all | typ -> test typ in
  let is_given test = List.exists (fun t -> holds (function Ctype it -> test it | _ -> false) t.term_type) args in
  let binds_one p =
    match p.pred_content with
    | Pforall (bound, _) | Pexists (bound, _) ->
      List.exists (fun v -> holds (function Lvar _ -> true | _ -> false) v.lv_type) bound
    | _ -> false
  in
  let binds () = List.exists binds_one (Walk.predicates (with_definitions (Walk.definitions [ info ]))) in
  if info.l_tparams = [] || Acsl_builtins.is_builtin info then application info
  else if is_given Scalars.holds_float || (is_given (Fun.negate Layout.is_pointer) && binds ()) then
    Refused Polymorphic_instance
  else application info

(* Frama-C makes a variable-length array a pointer. *)
let is_variable_length = function
  | TVar { lv_origin = Some v; _ }, TNoOffset -> Compat.has_attribute "fc_destructor" v.vattr
  | _ -> false

let term ~definition t =
  match t.term_node with
  | TConst c -> constant ~definition c
  | TLval lval when Cil.isVolatileTermLval lval && (definition || varies t) -> Refused Volatile_location
  | (TAddrOf lval | TSizeOfE { term_node = TLval lval; _ }) when is_variable_length lval -> Refused Variable_length
  | TLval lval when leaves_member lval -> Refused Outside_member
  | (TAddrOf lval | TStartOf lval) when leaves_member ~slack:Z.one lval -> Refused Outside_member
  | TLval lval | TAddrOf lval | TStartOf lval -> location lval
  | TBinOp ((PlusPI | MinusPI), pointer, _) when is_byte_view pointer -> Refused Counts_bytes
  | TBinOp (((PlusPI | MinusPI) as op), pointer, by) when moves_out op pointer by -> Refused Outside_member
  | TBinOp (MinusPP, a, b) when is_byte_view a || is_byte_view b || in_two_members a b -> Refused Counts_bytes
  | TBinOp ((PlusPI | MinusPI | PlusA | MinusA), a, b) -> refuse_if (has_bounds a && has_bounds b) Sum_of_ranges
  | TBinOp ((MinusPP | Mult | Div | Mod | Shiftlt | Shiftrt | BAnd | BXor | BOr), _, _)
  | TBinOp ((Lt | Gt | Le | Ge | Eq | Ne | LAnd | LOr), _, _)
  | TUnOp ((Neg | BNot | LNot), _) ->
    Modelled
  | TSizeOf _ | TSizeOfE _ | TAlignOf _ | TAlignOfE _ | Tif _ | Tat _ | Tnull | Tbase_addr _ | TDataCons _ -> Modelled
  | Tempty_set | Tunion _ -> Modelled
  | Tcomprehension (cell, bound, _) when may_repeat cell bound -> Refused Repeated_cells
  | Tcomprehension (_, bound, _) -> binder bound
  | Tinter _ -> Refused Set_value
  | Trange (low, high) ->
    let is_real = Option.fold ~none:false ~some:is_real in
    refuse_if (is_real low || is_real high) Real_range
  | TUpdate (whole, _, _) when (match shape whole with Some (Comp it) -> not it.cstruct | _ -> false) ->
    Refused Union_update
  | TUpdate (_, path, _) -> offset path
  | Tapp (info, _, args) -> instance info args
  | Tlet (info, _) -> binding info
  | Tblock_length (_, pointer) -> if is_whole_variable pointer then Modelled else Refused Counts_bytes
  | Toffset _ -> Refused Counts_bytes
  | Tlambda _ -> Refused Lambda
  | Ttypeof _ | Ttype _ -> Refused Type_tag
  | _ -> (
      match Compat.cast_operand t with
      | Some operand -> cast ~definition t operand
      | None -> if Acsl_compat.is_known_term t then Modelled else Refused Unknown_form)

let is_range t = match t.term_node with Trange _ -> true | _ -> false

let has_open_range t =
  let is_open t = match t.term_node with Trange (None, _) | Trange (_, None) -> true | _ -> false in
  List.exists is_open (Walk.terms (Walk.term t))

let predicate ~definition p =
  let ranges terms = refuse_if (definition && List.exists has_open_range terms) Open_range_in_definition in
  match[@warning "-11"] p.pred_content with
  | Prel (_, a, b) ->
    let is_moved t = Part_bounds.unmoved t != Pointer_terms.uncast t in
    refuse_if (in_two_members a b && (is_moved a || is_moved b)) Counts_bytes
  | Pfalse | Ptrue | Pand _ | Por _ | Pxor _ | Pimplies _ | Piff _ | Pnot _ | Pif _ | Pat _ -> Modelled
  | Pexists (bound, _) | Pforall (bound, _) -> binder bound
  (* WP wants each range of addresses on the left inside a single one on the right, even if it is empty. *)
  | Papp ({ l_var_info = { lv_name = "\\subset"; _ }; _ }, _, [ part; _ ])
    when Pointer_terms.is_pointer part && List.exists is_range (Walk.terms (Walk.term part)) ->
    Refused (Builtin "\\subset of a range of addresses")
  | Papp (info, _, args) -> instance info args
  | Plet (info, _) -> binding info
  | Pvalid (_, t) | Pvalid_read (_, t) | Pobject_pointer (_, t) | Pinitialized (_, t) -> ranges [ t ]
  | Pseparated parts -> ranges parts
  | Pvalid_function _ -> refuse_if definition (Builtin_in_definition "\\valid_function")
  | Pdangling _ -> refuse_if definition (Builtin_in_definition "\\dangling")
  | Pallocable _ | Pfreeable _ | Pfresh _ -> Modelled
  | _ ->
    if Acsl_compat.is_alignment p then refuse_if definition (Builtin_in_definition "\\aligned")
    else Refused Unknown_form

let faults ~definition (piece : Walk.piece) =
  let found = ref [] and frame = ref [] in
  let judge loc verdict show node =
    if Place.in_libc loc then Cil.SkipChildren
    else
      match verdict ~definition node with
      | Modelled -> Cil.DoChildren
      (* A frame may name too much: see [Frame_bounds]. *)
      | Refused Outside_member when List.memq loc !frame -> Cil.DoChildren
      | Refused construct ->
        found := (loc, { Acsl_wording.text = show node; construct }) :: !found;
        Cil.SkipChildren
  in
  piece
    (object
      inherit Cil.nopCilVisitor
      method! vterm t = judge t.term_loc term Show.term t
      method! vpredicate p = judge p.pred_loc predicate Show.predicate p
      method! vlogic_info_use _ = Cil.SkipChildren

      method! vfrom (location, _) =
        frame := List.map (fun t -> t.term_loc) (Walk.terms (Walk.term location.it_content));
        Cil.DoChildren

      method! vdeps _ = Cil.SkipChildren
    end);
  List.rev !found @ handed_on piece

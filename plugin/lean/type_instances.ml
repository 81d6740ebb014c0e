open Why3
open Term

exception Uncovered

(* A declaration with one type variable. *)
type scheme = Symbol of lsymbol | Axiom of Decl.prsymbol * term

type state = {
  mutable task : Task.task;
  mutable schemes : scheme list;  (** oldest first *)
  mutable types : Ty.ty list;
  mutable instances : (Ty.ty * lsymbol) list Mls.t;
}

let at_type variables typ =
  match Ty.Stv.elements variables with [ v ] -> Ty.Mtv.singleton v typ | _ -> raise Uncovered

let is_on_memories ~interpreted symbol =
  let rec is_plain (typ : Ty.ty) =
    match typ.ty_node with
    | Tyvar _ | Tyapp (_, []) -> true
    | Tyapp (name, args) -> Ty.ts_equal name Ty.ts_func && List.for_all is_plain args
  in
  let types = Option.to_list symbol.ls_value @ symbol.ls_args in
  (not (Ident.Sid.mem symbol.ls_name interpreted))
  && Ty.Stv.cardinal (ls_ty_freevars symbol) = 1
  && List.for_all is_plain types

let is_replaced state symbol = Mls.mem symbol state.instances
let mentions_replaced state = t_s_any (fun _ -> false) (is_replaced state)
let type_variables = t_ty_freevars Ty.Stv.empty

(* The instances of a type are declared just before its first use, which follows the type's own declaration. *)
let rec rename state term =
  let term = t_map (rename state) term in
  match term.t_node with
  | Tapp (symbol, args) when is_replaced state symbol -> (
      let typ = snd (Ty.Mtv.choose (ls_app_inst symbol args term.t_ty)) in
      if not (List.exists (Ty.ty_equal typ) state.types) then add_type state typ;
      match List.find_opt (fun (other, _) -> Ty.ty_equal other typ) (Mls.find symbol state.instances) with
      | Some (_, instance) -> t_attr_copy term (t_app instance args term.t_ty)
      | None -> raise Uncovered)
  | _ -> term

and add_type state typ =
  (* An axiom that speaks of ever larger types would have no end of instances. *)
  if not (Ty.ty_closed typ && List.length state.types < 32) then raise Uncovered;
  state.types <- typ :: state.types;
  List.iter (instantiate state typ) state.schemes

and instantiate state typ = function
  | Symbol symbol ->
    let at = Ty.ty_inst (at_type (ls_ty_freevars symbol) typ) and name = Ident.id_clone symbol.ls_name in
    let instance = create_lsymbol name (List.map at symbol.ls_args) (Option.map at symbol.ls_value) in
    state.instances <- Mls.add symbol ((typ, instance) :: Mls.find symbol state.instances) state.instances;
    state.task <- Task.add_param_decl state.task instance
  | Axiom (name, formula) ->
    let formula = rename state (t_ty_subst (at_type (type_variables formula) typ) Mvs.empty formula) in
    state.task <- Task.add_prop_decl state.task Paxiom (Decl.create_prsymbol (Ident.id_clone name.pr_name)) formula

let add_scheme state scheme =
  (match scheme with Symbol symbol -> state.instances <- Mls.add symbol [] state.instances | Axiom _ -> ());
  state.schemes <- state.schemes @ [ scheme ];
  List.iter (fun typ -> instantiate state typ scheme) state.types

let add_decl ~interpreted state (decl : Decl.decl) =
  match decl.d_node with
  | Dparam symbol when is_on_memories ~interpreted symbol -> add_scheme state (Symbol symbol)
  | Dlogic [ (symbol, definition) ] when is_on_memories ~interpreted symbol ->
    add_scheme state (Symbol symbol);
    add_scheme state (Axiom (Decl.create_prsymbol (Ident.id_clone symbol.ls_name), Decl.ls_defn_axiom definition))
  | Dprop (Paxiom, name, formula) when mentions_replaced state formula && not (Ty.Stv.is_empty (type_variables formula))
    ->
    add_scheme state (Axiom (name, formula))
  | _ ->
    let uses = Decl.decl_fold (fun found term -> found || mentions_replaced state term) false decl in
    let renamed = if uses then Decl.decl_map (rename state) decl else decl in
    state.task <- Task.add_decl state.task renamed

let apply ~interpreted task =
  let state = { task = None; schemes = []; types = []; instances = Mls.empty } in
  let add (tdecl : Theory.tdecl) =
    match tdecl.td_node with
    | Decl decl -> add_decl ~interpreted state decl
    | Meta _ | Use _ | Clone _ -> state.task <- Task_building.add state.task tdecl
  in
  let declares_one (decl : Decl.decl) =
    match decl.d_node with Dparam symbol | Dlogic [ (symbol, _) ] -> is_on_memories ~interpreted symbol | _ -> false
  in
  if not (List.exists declares_one (Task.task_decls task)) then None
  else match List.iter add (Task.task_tdecls task) with () -> Some state.task | exception Uncovered -> None

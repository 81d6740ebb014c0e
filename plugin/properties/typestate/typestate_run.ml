open Cil_types

(* Each object has a slot in two arrays. [current] holds its state, or [broken]
   once a fault is reported. [pending] holds 1 + the state that a running call
   leads to, or 0. Slot 0 stands for no object, or for another one. *)
type tracker = {
  machine : Machine.t;
  current : varinfo;
  pending : varinfo;
  slots : (int * Z.t, int) Hashtbl.t;  (** by base and offset *)
  summaries : (int, unit) Hashtbl.t;  (** slots that stand for several allocated objects *)
  mutable watches : watch list;
}

and watch = {
  site : Instance.site;
  callee : kernel_function option;  (** none at the end of a life *)
  objects : int;  (** that the type at the end of a life is known to hold *)
  mutable reached : bool;
  mutable seen : int list;
  mutable is_lost : bool;
}

let capacity = 4096
let broken tracker = Array.length tracker.machine.states
let value_of = List.fold_left (fun value n -> Cvalue.V.join value (Cvalue.V.inject_int (Z.of_int n))) Cvalue.V.bottom

let read tracker state array slot =
  Whole_program.integers ~most:(broken tracker + 1) (Properties_compat.read_cell state array slot)

let write ~exact array slot values state = Properties_compat.write_cell ~exact state array slot (value_of values)

(* A summary may also be an object that was just allocated. *)
let states tracker state slot =
  List.filter (fun s -> s <= broken tracker) (read tracker state tracker.current slot)
  @ if Hashtbl.mem tracker.summaries slot then [ 0 ] else []

let observe watch states =
  watch.reached <- true;
  watch.seen <- List.sort_uniq compare (states @ watch.seen)

let watch_of tracker value =
  let count = List.length tracker.watches in
  List.nth tracker.watches (count - 1 - List.hd (Whole_program.integers ~most:count value))

let slots_of tracker value = Whole_program.integers ~most:(Hashtbl.length tracker.slots) value
let is_one = function [ _ ] -> true | _ -> false

let each_object slots step state =
  List.fold_left (fun state slot -> if slot = 0 then state else step ~exact:(is_one slots) slot state) state slots

let locate tracker watch pointer =
  let slot base offset found =
    let key = (Base.id base, offset) in
    if Base.is_null base && Z.equal offset Z.zero then 0 :: found
    else begin
      if not (Hashtbl.mem tracker.slots key) then Hashtbl.add tracker.slots key (Hashtbl.length tracker.slots + 1);
      let slot = Hashtbl.find tracker.slots key in
      if slot >= capacity then raise Exit;
      if Base.is_weak base then Hashtbl.replace tracker.summaries slot ();
      if Base.is_weak base then 0 :: slot :: found else slot :: found
    end
  in
  let in_base base offsets found =
    if Ival.cardinal_is_less_than offsets capacity then Ival.fold_int (slot base) offsets found else raise Exit
  in
  try Cvalue.V.fold_i in_base pointer []
  with Exit | Abstract_interp.Error_Top ->
    watch.reached <- true;
    watch.is_lost <- true;
    [ 0 ]

let enter tracker watch slots state =
  let edges = Machine.edges_of tracker.machine (Option.get watch.callee) in
  let next source =
    match List.find_opt (fun (e : Machine.edge) -> e.source = source) edges with
    | Some e -> e.target
    | None -> broken tracker
  in
  let outer = List.concat_map (read tracker state tracker.pending) slots in
  let step ~exact slot next_state =
    let sources = states tracker state slot in
    observe watch sources;
    write ~exact tracker.pending slot (List.map (fun source -> 1 + next source) sources) next_state
  in
  (Some (value_of outer), each_object slots step state)

(* The states that the object has, or will have when the running call returns. *)
let promised tracker state slot =
  List.concat_map
    (function 0 -> states tracker state slot | n -> [ n - 1 ])
    (read tracker state tracker.pending slot)

(* Nothing is pending for an object that the call freed. *)
let leave tracker slots outer state =
  let step ~exact slot next_state =
    let restored = List.concat_map (function 0 -> [ 0 ] | _ -> outer) (read tracker state tracker.pending slot) in
    next_state
    |> write ~exact tracker.current slot (promised tracker state slot)
    |> write ~exact tracker.pending slot restored
  in
  each_object slots step state

let finish tracker watch pointer state =
  let bases =
    try Cvalue.V.fold_i (fun base _ all -> base :: all) pointer []
    with Abstract_interp.Error_Top ->
      watch.is_lost <- true;
      []
  in
  let in_base state base =
    let slots =
      Hashtbl.fold (fun (id, _) slot all -> if id = Base.id base then slot :: all else all) tracker.slots []
    in
    let exact = is_one bases && not (Base.is_weak base) in
    if List.length slots < watch.objects then observe watch [ 0 ];
    List.iter (fun slot -> observe watch (promised tracker state slot)) slots;
    List.fold_left
      (fun state slot -> state |> write ~exact tracker.current slot [ 0 ] |> write ~exact tracker.pending slot [ 0 ])
      state slots
  in
  List.fold_left in_base state (List.filter (fun base -> not (Base.is_null base)) bases)

let builtin name result params step =
  let frame =
    match Compat.shape result with
    | Void -> []
    | _ -> [ (Logic_const.new_identified_term (Logic_const.tresult result), From []) ]
  in
  let spec = { (Cil.empty_funspec ()) with spec_behavior = [ Cil.mk_behavior ~assigns:(Writes frame) () ] } in
  let name = "Frama_C_typestate_" ^ name in
  Properties_compat.register_eva_builtin name step;
  Code_edit.prototype name (Properties_compat.function_type result params) spec

type builtins = { locate : varinfo; enter : varinfo; leave : varinfo; finish : varinfo }

let any_pointer = Compat.pointer_to Compat.void_type

let builtins tracker =
  let int = Compat.int_type and void = Compat.void_type in
  let binary step state = function [ a; b ] -> step state a b | _ -> invalid_arg "typestate builtin" in
  let outer = Whole_program.integers ~most:(broken tracker + 1)
  and watch = watch_of tracker
  and slots = slots_of tracker in
  {
    locate =
      builtin "locate" int [ int; any_pointer ]
        (binary (fun state w p -> (Some (value_of (locate tracker (watch w) p)), state)));
    enter = builtin "enter" int [ int; int ] (binary (fun state w s -> enter tracker (watch w) (slots s) state));
    leave =
      builtin "leave" void [ int; int ] (binary (fun state s o -> (None, leave tracker (slots s) (outer o) state)));
    finish =
      builtin "finish" void [ int; any_pointer ] (binary (fun state w p -> (None, finish tracker (watch w) p state)));
  }

let rec count machine typ =
  match Compat.shape typ with
  | _ when Machine.is_object machine typ -> 1
  | Array (cell, _) -> count machine cell * Option.fold ~none:1 ~some:Z.to_int (Terms.length typ)
  | Comp comp ->
    List.fold_left (fun sum field -> sum + count machine field.ftype) 0 (Option.value comp.cfields ~default:[])
  | _ -> 0

let instrument tracker calls ~entry kf =
  let machine = tracker.machine and loc = Compat.unknown_loc in
  let watch ?callee ?(objects = 0) stmt what =
    tracker.watches <-
      { site = Instance.at kf stmt what; callee; objects; reached = false; seen = []; is_lost = false }
      :: tracker.watches;
    Cil.integer ~loc (List.length tracker.watches - 1)
  in
  let call ?result f args = Code_edit.statement (Instr (Compat.make_call ~loc (Option.map Cil.var result) f args)) in
  let fresh name = Code_edit.local (Kernel_function.get_definition kf) name Compat.int_type in
  let finish stmt what typ pointer =
    call calls.finish [ watch ~objects:(count machine typ) stmt what; Cil.mkCast ~newt:any_pointer pointer ]
  in
  let at_end (point, variables) =
    Code_edit.insert_after kf point
      (List.map (fun v -> finish point (Events.end_words v) v.vtype (Cil.mkAddrOrStartOf ~loc (Cil.var v))) variables)
  in
  let around stmt callee pointer =
    let watch = watch ~callee stmt (Events.step_words callee pointer)
    and slots = fresh "__slots"
    and outer = fresh "__outer" in
    ( [
      call ~result:slots calls.locate [ watch; Cil.mkCast ~newt:any_pointer pointer ];
      call ~result:outer calls.enter [ watch; Cil.evar slots ];
    ],
      call calls.leave [ Cil.evar slots; Cil.evar outer ] )
  in
  let at_event stmt =
    match Events.of_stmt machine stmt with
    | Some (Step (callee, pointers)) ->
      let before, after = List.split (List.map (around stmt callee) pointers) in
      Code_edit.insert_after kf stmt (List.rev after);
      Code_edit.insert_before kf stmt (List.concat before)
    | Some (Free pointer) ->
      let typ = match Compat.shape (Cil.typeOf pointer) with Ptr target -> target | _ -> Compat.void_type in
      Code_edit.insert_before kf stmt [ finish stmt (Events.free_words pointer) typ pointer ]
    | Some (Allocate _) | None -> ()
  in
  let ends = Events.mark_ends machine ~entry:(Some entry) kf in
  List.iter at_event (Funcs.statements kf);
  List.iter at_end ends;
  Stmts.rebuild_cfg kf;
  List.concat_map snd ends

let failure tracker watch =
  let machine = tracker.machine in
  let allowed =
    match watch.callee with
    | Some kf -> List.map (fun (e : Machine.edge) -> e.source) (Machine.edges_of machine kf)
    | None -> machine.finals
  in
  let seen = List.filter (fun state -> state < broken tracker) watch.seen in
  match (List.filter (fun state -> not (List.mem state allowed)) seen, watch.callee) with
  | _ when watch.is_lost -> Some (watch.site, "Eva cannot tell which object this is")
  | [], _ -> None
  | wrong, callee ->
    let state =
      Printf.sprintf "the object %s in state %s"
        (if is_one seen then "is" else "may be")
        (Machine.show_states machine wrong)
    in
    Some
      ( watch.site,
        state
        ^
        match callee with
        | Some kf -> ", from which " ^ Funcs.name kf ^ " has no edge"
        | None -> ", which is not final" )

(* Eva gives every activation of a recursive function the same variables in turn. *)
let recursive_owners owners =
  let is_recursive kf =
    List.exists (fun group -> List.memq kf group && Calls.is_recursive group) (Calls.groups [ kf ])
  in
  let fault (kf, variables) =
    match List.find_opt (fun v -> not v.vglob) variables with
    | Some v when is_recursive kf && Eva_run.entered kf ->
      Some
        ( { Instance.owner = kf; loc = v.vdecl; what = "declares " ^ v.vorig_name },
          "Eva cannot follow the objects of a recursive function" )
    | _ -> None
  in
  List.filter_map fault owners

let check settings ~entry machine : Outcome.t =
  Whole_program.prepare ~entry;
  let table name = Code_edit.global name (Properties_compat.array_type Compat.int_type capacity) in
  let tracker =
    {
      machine;
      current = table "__typestate";
      pending = table "__typestate_pending";
      slots = Hashtbl.create 16;
      summaries = Hashtbl.create 4;
      watches = [];
    }
  in
  let calls = builtins tracker in
  let owners = List.map (fun kf -> (kf, instrument tracker calls ~entry kf)) (Funcs.user_code ()) in
  Ast.mark_as_changed ();
  let gaps = Whole_program.analyse settings ~entry in
  let watches = List.rev tracker.watches in
  let reached, missed =
    List.partition
      (fun watch -> watch.reached)
      (List.filter (fun watch -> watch.reached || Option.is_some watch.callee) watches)
  in
  let failures = List.filter_map (failure tracker) watches @ gaps @ recursive_owners owners in
  let is_hollow = failures = [] && List.for_all (fun watch -> Option.is_none watch.callee) reached in
  {
    Outcome.empty with
    instances = (if is_hollow then 0 else List.length reached);
    failures;
    vacuous =
      (if is_hollow then Some (Printf.sprintf "no run from %s calls a function on an edge" (Funcs.name entry))
       else None);
    note =
      (match missed with
       | [] -> None
       | _ -> Some (Printf.sprintf "no run reaches %d of the calls on edges" (List.length missed)));
  }

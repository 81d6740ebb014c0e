open Cil_types

type obligation = { goal : Sym.t; known : Route.route }
type access = { region : Route.region; is_write : bool; reached : Route.route }
type argument = Value of Sym.t | Object of Sym.loc
type site = { callee : kernel_function; arguments : (varinfo * argument) list; before : Route.route }
type loop = { stmt : stmt; invariants : Sym.t list; assigns : Route.region list option; variant : Sym.t option }
type arm = { test : int * int; is_taken : bool; facts : Sym.t list }

type t = {
  mutable obligations : obligation list;
  mutable accesses : access list;
  mutable sites : site list;
  mutable loops : loop list;
  mutable arms : arm list;
}

let create () = { obligations = []; accesses = []; sites = []; loops = []; arms = [] }

let append log ~onto =
  onto.obligations <- log.obligations @ onto.obligations;
  onto.accesses <- log.accesses @ onto.accesses;
  onto.sites <- log.sites @ onto.sites;
  onto.loops <- log.loops @ onto.loops;
  onto.arms <- log.arms @ onto.arms

type guesses = Ranges | Growth | Cells | Relations | Tables

type setting = {
  kf : kernel_function;
  contract_of : kernel_function -> Written_spec.contract;
  hints : Sym.t list;
  overlapping : (Route.region * Route.region) list;
  uninitialised : Sym.root list;
  guesses : guesses list;
  log : t;
}

let tracks_initialisation setting : Sym.root -> bool = function
  | Var ({ scope = Local; _ } as v) -> (
      let declared = C_types.declaration v in
      declared.vaddrof || match Compat.shape declared.vtype with Array _ | Comp _ -> true | _ -> false)
  | root -> List.mem root setting.uninitialised

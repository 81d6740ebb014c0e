open Cil_types

module Places = Map.Make (struct
    type t = int * int

    let compare (a, b) (c, d) = if a <> c then Int.compare a c else Int.compare b d
  end)

type edge = { target : stmt; place : Places.key; is_back : bool; leaves : varinfo list; enters : varinfo list }
type t = { entry : edge; edge : stmt -> stmt -> edge; locals_at : stmt -> varinfo list; has_plain_loops : bool }

let of_function kf =
  let statements = Walk.statements (Walk.body kf) and blocks = Walk.enclosing_blocks kf in
  let positions = Hashtbl.create 64 in
  List.iteri
    (fun n stmt -> Hashtbl.replace positions stmt.sid (match stmt.skind with Return _ -> max_int | _ -> n))
    statements;
  let position stmt = Hashtbl.find positions stmt.sid in
  let is_back source target = position target <= position source in
  let sources target =
    List.filter (fun source -> Hashtbl.mem positions source.sid && is_back source target) target.preds
  in
  let inside =
    Basics.memoised (fun stmt -> stmt.sid) @@ fun stmt ->
    match stmt.skind with
    | Loop _ -> List.filter (fun inner -> position inner < max_int) (Walk.statements (Walk.stmt stmt))
    | _ -> []
  in
  let locals ~except blocks = List.concat_map (fun b -> if List.memq b except then [] else b.blocals) blocks in
  let between ~from ~is_back target =
    let latch () = List.fold_left (fun last source -> max last (position source)) 0 (sources target @ inside target) in
    let place = if is_back then (latch (), max_int - position target) else (position target, 0) in
    {
      target;
      place;
      is_back;
      leaves = locals from ~except:(blocks target);
      enters = locals (blocks target) ~except:from;
    }
  in
  let is_plain stmt = List.for_all (fun source -> List.memq source (inside stmt)) (sources stmt) in
  {
    entry = between ~from:[] ~is_back:false (Kernel_function.find_first_stmt kf);
    edge = (fun source target -> between ~from:(blocks source) ~is_back:(is_back source target) target);
    locals_at = (fun stmt -> locals (blocks stmt) ~except:[]);
    has_plain_loops = List.for_all is_plain statements;
  }

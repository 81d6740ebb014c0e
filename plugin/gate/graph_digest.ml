type 'node description = { text : string; ordered : 'node list; unordered : 'node list }

(* Inside a cycle, how many edges away a node's own neighbours are told from the rest of the cycle. *)
let depth_in_cycles = 4

let make ~key ~describe =
  let descriptions = Hashtbl.create 1024 and digests = Hashtbl.create 1024 in
  let description node =
    if not (Hashtbl.mem descriptions (key node)) then Hashtbl.add descriptions (key node) (describe node);
    Hashtbl.find descriptions (key node)
  in
  let is_new node = not (Hashtbl.mem digests (key node)) in
  let next node = List.filter is_new ((description node).ordered @ (description node).unordered) in
  let label node =
    let { text; ordered; unordered } = description node in
    let of_node other = Option.value (Hashtbl.find_opt digests (key other)) ~default:"" in
    Sha256.of_parts ((text :: List.map of_node ordered) @ ("" :: List.sort_uniq compare (List.map of_node unordered)))
  in
  let relabel group digest =
    List.iter2 (fun node -> Hashtbl.replace digests (key node)) group (List.map digest group)
  in
  let settle = function
    | [ _ ] as alone -> relabel alone label
    | cycle ->
      for _ = 1 to depth_in_cycles do relabel cycle label done;
      let own node = Hashtbl.find digests (key node) in
      let whole = Sha256.of_parts (List.sort compare (List.map own cycle)) in
      relabel cycle (fun node -> Sha256.of_parts [ own node; whole ])
  in
  fun node ->
    if is_new node then List.iter settle (Basics.components ~key ~next [ node ]);
    Hashtbl.find digests (key node)

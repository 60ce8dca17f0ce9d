# Lines that etcd and its clients log in a healthy cluster.
version: 1
signatures:
  - id: etcd-dial-cancelled
    title: A spare connection to etcd was cancelled
    pattern:
      - createTransport failed to connect to .*(?:operation was canceled|context canceled|use of closed network connection)
      - retrying of unary invoker failed.*code = Canceled
    role: noise
    reach: cluster
    meaning: >-
      Harmless by itself: the gRPC client dropped a connection or a call that it no longer needed. The API server logs
      dozens as it starts.
    next: Real trouble reads "connection refused" or "deadline exceeded" instead.
    source: https://github.com/grpc/grpc-go/blob/4793ad0474/clientconn.go
    matches:
      - 'grpc: addrConn.createTransport failed to connect to {Addr: "127.0.0.1:2379"}. Err: dial tcp 127.0.0.1:2379: operation was canceled'
    ignores:
      - 'grpc: addrConn.createTransport failed to connect to {Addr: "127.0.0.1:2379"}. Err: connect: connection refused'

  - id: etcd-setup-advice
    title: etcd advises on its set-up
    pattern:
      - simple token is not cryptographically signed
      - Running http and grpc server on single port
      - The recommended permission is
      - it isn't recommended to use default name
      - found invalid file(?:/dir \S+)? under data dir
      - 'unrecognized environment variable(?: ETCD_|" environment-variable=)'
      - "scheme is (?:HTTP|http or unix) while "
    role: noise
    reach: cluster
    meaning: Harmless advice that etcd prints at every start of a test cluster.
    next: Nothing in CI.
    source: https://github.com/etcd-io/etcd/blob/c34dc7ee00/server/auth/store.go
    matches: simple token is not cryptographically signed
    ignores: invalid auth token

  - id: etcd-client-hung-up
    title: A client left etcd in mid-request
    pattern:
      - rejected connection.*error\W+EOF
      - failed to receive (?:watch|lease keepalive) request from gRPC stream.*
      - Server\.Serve failed to create ServerTransport.*
      - http2Server\.HandleStreams failed to read frame.*(?:reset by peer|closed network connection)
      - failed to send (?:watch|watch control|pending watch|lease keepalive) response to gRPC stream.*(?:transport is closing|context canceled)
    role: noise
    reach: cluster
    meaning: "Usually harmless: a client or a TCP health check closed its connection to etcd."
    next: Many at once mark an API server restart.
    source: https://github.com/etcd-io/etcd/blob/c34dc7ee00/server/embed/config_logging.go
    matches: rejected connection on client endpoint remote-addr="127.0.0.1:4100" error="EOF"
    ignores: 'rejected connection on client endpoint error="remote error: tls: bad certificate"'

  - id: etcd-stream-notice
    title: etcd opened or closed a stream to a peer
    pattern: (?:established|stopped|closed) TCP streaming connection with remote peer
    role: noise
    meaning: >-
      Harmless: etcd logs at warning level each time that it sets up or deliberately ends its streams to another member.
    next: A stream that breaks is logged as "lost". Look for that word instead.
    source: https://github.com/etcd-io/etcd/blob/c34dc7ee0/server/etcdserver/api/rafthttp/stream.go
    matches: established TCP streaming connection with remote peer
    ignores: lost TCP streaming connection with remote peer

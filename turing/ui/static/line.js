// The socket to the teacher's computer. It keeps trying for as long as the page is open.

const DEAD_MS = 6000;
const RETRY_MS = 1000;

export class Line {
  constructor(path, receive) {
    this.path = path;
    this.receive = receive;
    this.heardAt = performance.now();
    this.dial();
  }

  dial() {
    this.hangUp();
    this.dialledAt = performance.now();
    this.socket = new WebSocket(location.origin.replace("http", "ws") + this.path);
    this.socket.onmessage = ({ data }) => {
      this.heardAt = performance.now();
      this.receive(JSON.parse(data));
    };
  }

  hangUp() {
    if (!this.socket) return;
    this.socket.onmessage = null;
    this.socket.close();
  }

  /** Returns whether it went. Nothing goes before the server has said whose device this now is. */
  send(message) {
    const open = this.socket.readyState === WebSocket.OPEN && this.heardAt >= this.dialledAt;
    if (open) this.socket.send(JSON.stringify(message));
    return open;
  }

  /** After Wi-Fi drops, a socket can look open for minutes while carrying nothing. */
  mend() {
    const patience = this.socket.readyState === WebSocket.CLOSED ? RETRY_MS : DEAD_MS;
    if (performance.now() - Math.max(this.heardAt, this.dialledAt) > patience) this.dial();
  }
}

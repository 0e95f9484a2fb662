package dev.stampede.broker;

import org.apache.rocketmq.broker.BrokerController;
import org.apache.rocketmq.common.BrokerConfig;
import org.apache.rocketmq.common.MQVersion;
import org.apache.rocketmq.common.namesrv.NamesrvConfig;
import org.apache.rocketmq.common.topic.TopicValidator;
import org.apache.rocketmq.namesrv.NamesrvController;
import org.apache.rocketmq.remoting.netty.NettyClientConfig;
import org.apache.rocketmq.remoting.netty.NettyServerConfig;
import org.apache.rocketmq.remoting.protocol.RemotingCommand;
import org.apache.rocketmq.store.config.FlushDiskType;
import org.apache.rocketmq.store.config.MessageStoreConfig;

/** A name server and a broker in one JVM. Its arguments are the ports of the name server, the broker and replication. */
public final class RocketMq {

    private RocketMq() {}

    public static void main(String[] ports) throws Exception {
        Exit.ifThisThreadFails();
        System.setProperty(RemotingCommand.REMOTING_VERSION_KEY, Integer.toString(MQVersion.CURRENT_VERSION));
        var nameServer = new NamesrvController(new NamesrvConfig(), onLoopback(ports[0]), new NettyClientConfig());
        nameServer.initialize();
        nameServer.start();

        var settings = new BrokerConfig();
        settings.setBrokerIP1("127.0.0.1");
        settings.setBrokerIP2("127.0.0.1");
        settings.setNamesrvAddr("127.0.0.1:" + ports[0]);
        // Left to itself, the broker asks about half messages twice a minute.
        settings.setTransactionTimeOut(1000);
        settings.setTransactionCheckInterval(1000);
        settings.setTransactionCheckMax(120);
        var store = new MessageStoreConfig();
        store.setFlushDiskType(FlushDiskType.SYNC_FLUSH);
        store.setMappedFileSizeCommitLog(8 << 20);
        store.setTimerWheelEnable(false);
        store.setHaListenPort(Integer.parseInt(ports[2]));
        var broker = new BrokerController(settings, onLoopback(ports[1]), new NettyClientConfig(), store);
        if (!broker.initialize()) {
            throw new IllegalStateException("The broker did not start");
        }
        broker.start();
        // Left to itself, it tells the name server only after ten seconds.
        while (nameServer.getRouteInfoManager().pickupTopicRouteData(TopicValidator.AUTO_CREATE_TOPIC_KEY_TOPIC)
                == null) {
            broker.registerBrokerAll(/* checkOrderConfig= */ true, /* oneway= */ false, /* forceRegister= */ true);
            Thread.sleep(200);
        }
        System.out.println("ready");
    }

    private static NettyServerConfig onLoopback(String port) {
        var server = new NettyServerConfig();
        server.setBindAddress("127.0.0.1");
        server.setListenPort(Integer.parseInt(port));
        return server;
    }
}
